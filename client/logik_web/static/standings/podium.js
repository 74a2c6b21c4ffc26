/** The first three places of a tournament. A step takes a score, and players who are level share one. */

import { Attendance } from "../game/concepts.js";
import { _, ngettext, number } from "../game/translation.js";
import { make } from "../ui/dom.js";
import { linkedNameplate } from "../ui/entries.js";
import { pointsAsCount, writePoints } from "./points.js";

const RANKS = [1, 2, 3];
const MOST_ON_A_STEP = 4;

/** It is null if nobody has scored. @param {Placing[]} placings from the top */
export function podium(placings) {
  const contenders = placings.filter(({ attendance, points }) => points > 0 && attendance !== Attendance.REMOVED);
  if (contenders.length === 0) return null;
  const steps = RANKS.map((rank) => contenders.filter((placing) => placing.rank === rank));
  const taken = steps.filter((level) => level.length > 0);
  return make("ol", { class: "podium", "aria-label": _("Podium") }, taken.map(step));
}

/** @param {Placing[]} level those who share a rank */
function step(level) {
  const [{ rank, points }] = level;
  const named = level.length > MOST_ON_A_STEP ? level.slice(0, MOST_ON_A_STEP - 1) : level;
  const others = level.length - named.length;
  const score = ngettext("{points} point", "{points} points", pointsAsCount(points), { points: writePoints(points) });
  return make(
    "li",
    { "data-rank": rank },
    named.map(({ player }) => make("div", "entrant", linkedNameplate(player, ""))),
    others > 0 && make("div", "quiet", ngettext("and {count} other", "and {count} others", others)),
    make("div", "podium-step", make("b", "", number(rank)), make("span", "", score)),
  );
}
