/** A picture of the game: a board that is one guess from its end. */

import { score } from "../game/pegs.js";
import { _ } from "../game/translation.js";
import { make } from "./dom.js";
import { hints, pegs } from "./pegs.js";

const CODE = [2, 0, 5, 1, 4];
/** Each agrees with the hints before it. */
const GUESSES = [
  [0, 0, 1, 3, 3],
  [1, 0, 2, 2, 6],
  [2, 0, 4, 1, 5],
];

export function sampleBoard() {
  const rows = GUESSES.map((guess) => make("div", "row", pegs(guess), hints(score(CODE, guess), CODE.length)));
  const covered = make("div", "row secret", pegs(CODE.map(() => undefined)), hints(undefined, CODE.length));
  const label = _("A board: a covered code, and three guesses with their hints.");
  return make("div", { class: "sample", role: "img", "aria-label": label }, covered, rows);
}
