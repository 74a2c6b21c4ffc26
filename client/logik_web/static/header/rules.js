/** The rules and the keys. */

import { score } from "../game/pegs.js";
import { codeRule } from "../game/wording.js";
import { dialog } from "../ui/dialogs.js";
import { make } from "../ui/dom.js";
import { hints, pegs } from "../ui/pegs.js";

/** @import {State} from "../game/messages.js" */

const MODES = {
  duel: "Each player sets a code. Every turn both guess, and both rows appear together. Whoever alone cracks the code wins. It is a draw if both do in the same turn, or the rows run out.",
  solo: "The server draws a code. Crack it by the last row to win.",
  alternating:
    "The players take turns to make the code. A round scores the rows used, or one more than the board has if the code held. Scored by best, the lowest single round wins; if those are level, the next lowest decides, and so on. Scored by total, the lower sum wins.",
};
const KEYS = [
  ["1 … 9 0", "Place a colour"],
  ["Enter", "Lock the row in"],
  ["← →", "Pick a slot; step through a replay"],
  ["Backspace", "Remove a peg"],
  ["Space", "Leave a slot empty"],
  ["Esc", "Clear the row"],
  ["↑ ↓", "Copy an earlier row"],
  ["C", "Copy one peg of the last row"],
  ["R", "Fill an empty row at random"],
  ["X", "Then a digit: cross a colour off"],
  ["H", "Hide or show your code"],
  ["T", "Chat, until Esc"],
];
const [CODE, GUESS] = [
  [0, 1, 2, 3],
  [0, 2, 4, 3],
];

/** @param {State} [state] the match on screen */
export function showRules(state) {
  const modes = Object.entries(MODES).filter(([mode]) => !state || mode === state.settings.mode);
  dialog(
    "Rules",
    make(
      "p",
      { tabindex: -1, autofocus: true },
      "Find the secret code from the hints that your guesses earn. ",
      state && codeRule(state.rules),
    ),
    modes.map(([mode, text]) => make("p", "", make("b", "capital", `${mode}. `), text)),
    make(
      "p",
      "",
      make("span", "hint exact"),
      " A black is a peg of the right colour in the right slot. ",
      make("span", "hint near"),
      " A white is a right colour in a wrong slot. Hints never say which slots earned them.",
    ),
    make(
      "div",
      "example",
      make("span", "quiet", "Code"),
      pegs(CODE),
      make("span"),
      make("span", "quiet", "Guess"),
      pegs(GUESS),
      hints(score(CODE, GUESS), CODE.length),
    ),
    make("h3", "", "Making a row"),
    make(
      "p",
      "",
      "Colours fill the row from the left, or from the slot that you pick. Double-click a peg to remove it. Click a peg of an earlier row to copy its colour, or the row's number to copy it all.",
    ),
    make(
      "dl",
      "keys",
      KEYS.flatMap(([key, effect]) => [make("dt", "", make("kbd", "", key)), make("dd", "", effect)]),
    ),
  );
}
