/** A round's results. */

import { _ } from "../../game/translation.js";
import { pointsOf, remarkOn, scoreOf } from "../../standings/points.js";
import { make } from "../../ui/dom.js";
import { nameplate } from "../../ui/entries.js";

/** @param {Pairing[]} pairings */
export function resultList(pairings) {
  return make("ul", { class: "round-results", "aria-label": _("Results") }, pairings.map(resultLine));
}

/** @param {Pairing} pairing */
function resultLine(pairing) {
  const [white, black] = pairing.players;
  const points = pointsOf(pairing);
  return make(
    "li",
    "",
    side(white, points[0]),
    make("b", "", scoreOf(pairing)),
    black ? side(black, points[1]) : make("span", "quiet", _("bye")),
    make("small", "remark", remarkOn(pairing)),
  );
}

/** @param {Player} player @param {number} points */
const side = (player, points) => make("div", { class: "entrant", "data-points": points }, nameplate(player, ""));
