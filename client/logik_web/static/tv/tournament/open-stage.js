/** Before the start: how to join, and who has. */

import { _, ngettext } from "../../game/translation.js";
import { make } from "../../ui/dom.js";
import { nameplate } from "../../ui/entries.js";
import { joinSign } from "./join-sign.js";
import { slides } from "./slides.js";

/** @import {Tournament} from "../../net/tournament.js" */

/** Up to this many, each name has a line of its own. */
const FEW = 10;

/** @param {Tournament} tournament @param {Placing[]} placings */
export function openStage(tournament, placings) {
  const { length } = placings;
  const some = ngettext("{count} player has joined.", "{count} players have joined.", length);
  const across = length > FEW ? 2 : 1;
  const names = slides(Math.ceil(length / across), 1, ([from, to]) =>
    nameList(placings.slice(from * across, to * across), across),
  );
  const entrants = make("section", "panel", make("h2", "", length > 0 ? some : _("Nobody has joined yet.")), names);
  return make("div", "open stage", joinSign(tournament, _("Join at")), entrants);
}

/** @param {Placing[]} placings @param {number} across */
function nameList(placings, across) {
  const names = placings.map(({ player }) => make("li", "entrant", nameplate(player, "")));
  return make("ul", { class: "entrants", "--across": across }, names);
}
