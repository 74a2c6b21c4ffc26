/** The words that follow a `/` on a board. The twin of logik_protocol/words.py, whose lists come in the tables. */

import { tables } from "./tables.js";
import { pgettext } from "./translation.js";

const CONTEXT = "typed word";

/** In the player's language. @param {string} word */
export const shownWord = (word) => pgettext(CONTEXT, word);

/** @param {string} text */
const unaccented = (text) => text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");

/** The English word, if a board obeys it. @param {string} typed */
export function readWord(typed) {
  const { board, otherSpellings } = tables.words;
  const plain = unaccented(typed);
  const words = Object.keys(board);
  const own = words.find((word) => unaccented(shownWord(word)) === plain);
  return own ?? words.find((word) => word === plain || word === otherSpellings[plain]);
}
