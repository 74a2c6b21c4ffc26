/** Before the start: how to join, and who has. */

import { _, ngettext } from "../../game/translation.js";
import { nameplate } from "../../ui/entries.js";
import { fill, make } from "../../ui/old-dom.js";
import { joinSign } from "./join-sign.js";
import { Slides } from "./slides.js";

/** @import {Placing} from "../../game/messages.js" */
/** @import {Tournament} from "../../net/tournament.js" */
/** @import {Stage} from "../tournament.js" */

/** Up to this many, each name has a line of its own. */
const FEW = 10;

/** @param {Tournament} tournament @param {AbortSignal} signal @returns {Stage} */
export function openStage(tournament, signal) {
  const count = make("h2");
  const names = new Slides(signal);
  const entrants = make("section", "panel", count, names.element);
  return {
    element: make("div", "stage open", joinSign(tournament, _("Join at")), entrants),
    update(_state, placings) {
      const { length } = placings;
      const some = ngettext("{count} player has joined.", "{count} players have joined.", length);
      fill(count, length > 0 ? some : _("Nobody has joined yet."));
      const across = length > FEW ? 2 : 1;
      names.show({
        rows: Math.ceil(length / across),
        draw: ([from, to]) => nameList(placings.slice(from * across, to * across), across),
      });
    },
  };
}

/** @param {Placing[]} placings @param {number} across */
function nameList(placings, across) {
  const names = placings.map(({ player }) => make("li", "entrant", nameplate(player, "")));
  return make("ul", { class: "entrants", "--across": across }, names);
}
