/** Rows of pegs: which are legal, and the hint that one earns. */

import { tables } from "./tables.js";
import { _, translate } from "./translation.js";

/** @param {unknown} one @param {unknown} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** The two letters on a peg. @param {number} colour */
export const colourMarker = (colour) => translate(tables.colours[colour].marker);

/** @param {Peg} peg */
export const colourName = (peg) => (peg === null ? _("empty") : translate(tables.colours[peg].name));

/** A row as people type it. @param {Peg[]} pegs */
export const writeKeys = (pegs) => pegs.map((peg) => (peg === null ? "-" : tables.colours[peg].key)).join("");

/** @param {Peg[]} code @param {Peg[]} guess */
export function score(code, guess) {
  const unmatched = [...code];
  for (const peg of guess) if (unmatched.includes(peg)) unmatched.splice(unmatched.indexOf(peg), 1);
  const black = guess.filter((peg, slot) => peg === code[slot]).length;
  return { black, white: code.length - unmatched.length - black };
}

/**
 * Why a row cannot be played, or "" if it can. Turn 0 is the code. Neither the entry nor validation.js lets through a
 * row of another length, or a peg that is no colour.
 * @param {Rules} rules @param {Peg[]} pegs @param {number} turn
 */
export function objection(rules, pegs, turn) {
  return turn ? objectionToGuess(rules, pegs, turn) : objectionToCode(rules, pegs);
}

/** @param {Rules} rules @param {Peg[]} code */
function objectionToCode(rules, code) {
  if (code.includes(null) && rules.empty !== "peg") return _("A code cannot have an empty slot in this game.");
  return objectionToColours(rules, code) || objectionToRepeats(rules.repeats, code);
}

/** @param {Rules} rules @param {Peg[]} guess @param {number} turn */
function objectionToGuess(rules, guess, turn) {
  if (guess.includes(null) && rules.empty !== "peg") {
    if (rules.empty === "never") return _("A guess cannot have an empty slot in this game.");
    if (guess.every((peg) => peg === null)) return _("A guess needs at least one peg.");
    if (turn === rules.rows) return _("This is the last row, so it cannot have an empty slot.");
  }
  return objectionToColours(rules, guess);
}

/** @param {Rules} rules @param {Peg[]} row */
function objectionToColours(rules, row) {
  const stranger = row.find((peg) => peg !== null && peg >= rules.colours);
  if (typeof stranger !== "number") return "";
  const colours = { first: labelled(0), last: labelled(rules.colours - 1), colour: labelled(stranger) };
  return _("The colours here are {first} to {last}, and {colour} is not among them.", colours);
}

/** @param {number} most @param {Peg[]} code */
function objectionToRepeats(most, code) {
  for (const peg of code) {
    const times = code.filter((each) => each === peg).length;
    if (peg === null || times <= most) continue;
    const parameters = { most, times, colour: colourName(peg) };
    if (most === 1) return _("A code may use a colour only once, and {colour} appears {times} times.", parameters);
    if (most === 2) return _("A code may use a colour only twice, and {colour} appears {times} times.", parameters);
    return _("A code may use a colour only {most} times, and {colour} appears {times} times.", parameters);
  }
  return "";
}

/** @param {number} peg */
const labelled = (peg) => `${colourName(peg)} (${tables.colours[peg].key})`;

/** Uniform among the legal codes. @param {Rules} rules */
export function randomCode(rules) {
  const choices = rules.colours + Number(rules.empty === "peg");
  for (;;) {
    const drawn = [...crypto.getRandomValues(new Uint32Array(rules.pegs))].map((number) => number % choices);
    const code = drawn.map((peg) => (peg < rules.colours ? peg : null));
    if (!objection(rules, code, 0)) return code;
  }
}
