/** What the game is, for someone who has never played: a line, a board, and the way to the rules and to Learn. */

import { score } from "../game/pegs.js";
import { tables } from "../game/tables.js";
import { _, translate } from "../game/translation.js";
import { button } from "./controls.js";
import { make } from "./dom.js";
import { hints, pegs } from "./pegs.js";
import { learnLink, showRules } from "./rules.js";

/** @import {State} from "../game/messages.js" */

const CODE = [2, 0, 5, 1, 4];
/** Each agrees with the hints before it. */
const GUESSES = [
  [0, 0, 1, 3, 3],
  [1, 0, 2, 2, 6],
  [2, 0, 4, 1, 5],
];

export const tagline = () => translate(tables.titles.tagline);

/** A game that is one guess from its end. */
export function sampleBoard() {
  const rows = GUESSES.map((guess) => make("div", "row", pegs(guess), hints(score(CODE, guess), CODE.length)));
  const covered = make("div", "row secret", pegs(CODE.map(() => undefined)), hints(undefined, CODE.length));
  const label = _("A board: a covered code, and three guesses with their hints.");
  return make("div", { class: "sample", role: "img", "aria-label": label }, covered, rows);
}

/** For a page that a link leads to. @param {() => State | undefined} onScreen the match whose rules to show */
export function introduction(onScreen = () => undefined) {
  const words = make(
    "div",
    "",
    make("p", "", make("b", "", _("Logik is Mastermind for two.")), " ", tagline()),
    button(_("How to play"), () => showRules(onScreen())),
    learnLink(onScreen()),
  );
  return make("section", { class: "card introduction", "aria-label": _("About the game") }, words, sampleBoard());
}
