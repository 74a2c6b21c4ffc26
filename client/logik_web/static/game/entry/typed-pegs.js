/** Finds pegs in text that is still being typed, or that was meant as chat. */

import { colourMarker, colourName } from "../pegs.js";
import { tables } from "../tables.js";

/** A slot that is empty on purpose. In a row that is being made, `null` is one that is not filled yet. */
export const EMPTY = -1;

const SEPARATORS = /^[ \t\n,;|'"()[\]]+/;
const PIECES = /\p{L}+|./gsu;
const SHORTEST_ABBREVIATION = 3;

/**
 * As many pegs as the text starts with and there is room for, and the rest of it. Letters that could still grow into
 * another word stay in the rest, until something follows them.
 * @param {Rules} rules @param {string} text @param {number} room
 */
export function takePegs(rules, text, room) {
  const known = spellings();
  const pegs = [];
  let rest = plain(text).replace(SEPARATORS, "");
  while (pegs.length < room) {
    const found = firstPeg(rules, known, rest);
    if (!found) break;
    pegs.push(found.peg);
    rest = rest.slice(found.length).replace(SEPARATORS, "");
  }
  return { pegs, rest };
}

/** Whether most of a row is anywhere in a line of chat. @param {Rules} rules @param {string} text */
export function holdsRow(rules, text) {
  let run = 0;
  for (const piece of unshifted(plain(text)).match(PIECES) ?? []) {
    const { pegs, rest } = takePegs(rules, `${piece} `, piece.length);
    const colours = pegs.filter((peg) => peg !== EMPTY && peg < rules.colours);
    run = rest && [...piece].length > 1 ? 0 : run + colours.length;
    if (2 * run > rules.pegs) return true;
  }
  return false;
}

/** With the length of its spelling. @param {Rules} rules @param {Map<string, number>} known @param {string} text */
function firstPeg(rules, known, text) {
  const word = text.match(PIECES)?.[0];
  if (!word) return null;
  const longer = [...known].filter(([spelling]) => spelling.startsWith(word) && spelling !== word);
  if (longer.length > 0 && word === text) return null;
  const meant = [...new Set(longer.map(([, peg]) => peg).filter((peg) => peg < rules.colours))];
  const abbreviated = meant.length === 1 && word.length >= SHORTEST_ABBREVIATION ? meant[0] : undefined;
  const whole = known.get(word) ?? abbreviated;
  if (whole !== undefined) return { peg: whole, length: word.length };
  for (let length = word.length - 1; length > 0; length--) {
    const peg = known.get(word.slice(0, length));
    const beginsAnother = [...known.keys()].some((spelling) => spelling.startsWith(word.slice(length, length + 2)));
    if (peg !== undefined && beginsAnother) return { peg, length };
  }
  return null;
}

/** Each way to write one peg. Markers are those of English, and of the player's language. */
function spellings() {
  const pegs = new Map([..."-._"].map((sign) => [sign, EMPTY]));
  for (const [colour, { key, marker, name, otherNames }] of tables.colours.entries()) {
    for (const spelling of [key, marker, name, ...otherNames, colourMarker(colour), colourName(colour)]) {
      pegs.set(spelling.toLowerCase(), colour);
    }
  }
  return pegs;
}

/** @param {string} text */
const plain = (text) => text.normalize("NFKC").toLowerCase();

/** Reads as digits each word that is nothing but a French top row, and more than punctuation. @param {string} text */
export const unshifted = (text) =>
  text.replace(/\S+/g, (word) => {
    const digits = [...word].map((sign) => tables.azertyDigits[sign]);
    return digits.every(Boolean) && /[^-_!]/.test(word) ? digits.join("") : word;
  });
