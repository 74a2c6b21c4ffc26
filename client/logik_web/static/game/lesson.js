/** What a newcomer is told. The twin of logik_protocol/lesson.py, whose script comes in the tables. */

import { tables } from "./tables.js";
import { _, ngettext, translate } from "./translation.js";

/** The last one holds for all later turns. @param {string} mode @param {number} turn */
export function tip(mode, turn) {
  const tips = tables.lesson.tips[mode];
  const last = Math.max(...Object.keys(tips).map(Number));
  return translate(tips[Math.min(turn, last)]);
}

/**
 * A hint as sentences, on a board with rows of so many pegs.
 * @param {{black: number, white: number}} hint @param {number} pegs
 */
export function explain({ black, white }, pegs) {
  if (black === pegs) return [_("Every peg is the right colour in the right slot: that is the code.")];
  if (black + white === 0) return [_("None of these colours is in the code.")];
  const missing = pegs - black - white;
  const sentences = [
    black > 0 &&
      ngettext(
        "{count} peg is the right colour in the right slot (black).",
        "{count} pegs are the right colour in the right slot (black).",
        black,
      ),
    white > 0 &&
      ngettext(
        "{count} peg is a right colour in a wrong slot (white).",
        "{count} pegs are a right colour in a wrong slot (white).",
        white,
      ),
    missing > 0 &&
      ngettext(
        "The code has {count} peg that this row lacks.",
        "The code has {count} pegs that this row lacks.",
        missing,
      ),
  ];
  return sentences.filter((sentence) => sentence !== false);
}
