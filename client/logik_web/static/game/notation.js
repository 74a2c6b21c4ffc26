/** Rows in text: as digits, as markers or as colours' names. */

import { colourMarker, colourName } from "./pegs.js";
import { tables } from "./tables.js";

/** @import {Peg, Rules} from "./messages.js" */

/** What a French keyboard's digit keys give without Shift, in the order of the colours. */
const AZERTY_DIGITS = `&é"'(-è_çà`;
/** A run of AZERTY's accented letters is digits, and no word. */
const WORD_OR_SIGN = /[éèçà](?![^\P{L}éèçà])|\p{L}+|[^\s,]/gu;

/** Each way to write one peg, in lower case. Markers are those of English, and of the player's language. */
function spellings() {
  /** @type {Map<string, Peg>} */
  const pegs = new Map([
    ["-", null],
    [".", null],
  ]);
  for (const [colour, { key, marker, name, otherNames }] of tables.colours.entries()) {
    for (const spelling of [key, marker, name, ...otherNames, colourMarker(colour), colourName(colour)]) {
      pegs.set(spelling.toLowerCase(), colour);
    }
  }
  return pegs;
}

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().match(WORD_OR_SIGN) ?? [];

/** Markers need no spaces between them. @param {string} word */
const markersIn = (word) => word.match(/..?/gu) ?? [];

/**
 * The pegs that a text names, or null if some of it is no peg. Whether they are legal is `objection`'s business.
 * @param {string} text
 */
export function readRow(text) {
  const known = spellings();
  const pieces = wordsOf(text).flatMap((word) => (known.has(word) ? [word] : markersIn(word)));
  return pieces.every((piece) => known.has(piece)) ? pieces.map((piece) => known.get(piece) ?? null) : null;
}

/** Whether a text names pegs, of which the last may be half typed. @param {string} text */
export function beginsRow(text) {
  const words = wordsOf(text);
  const last = words.pop() ?? "";
  const canBeFinished = [...spellings().keys()].some((spelling) => spelling.startsWith(last));
  return Boolean(readRow(words.join(" ")) && (canBeFinished || readRow(last) || readRow(last.slice(0, -1))));
}

/** Whether a row of this game is anywhere in a line of text. @param {Rules} rules @param {string} text */
export function holdsRow(rules, text) {
  const words = wordsOf(text);
  let run = 0;
  let allArePegs = true;
  for (const word of words) {
    const row = word !== "-" && AZERTY_DIGITS.includes(word) ? [AZERTY_DIGITS.indexOf(word)] : readRow(word);
    const isPegs = row !== null && word !== "." && row.every((peg) => peg === null || peg < rules.colours);
    run = isPegs ? run + row.length : 0;
    allArePegs &&= isPegs;
    if (run >= rules.pegs) return true;
  }
  // Where an empty slot is a peg, a code can be typed short.
  return rules.empty === "peg" && run > 0 && allArePegs;
}
