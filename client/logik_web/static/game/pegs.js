/** Rows of pegs: which are legal, and the hint that one earns. */

import { tables } from "./tables.js";

/** @import {Peg, Rules} from "./messages.js" */

/** @param {unknown} one @param {unknown} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Peg} peg */
export const colourName = (peg) => (peg === null ? "empty" : (tables.colours[peg]?.name ?? "unknown"));

/** A row as people type it. @param {Peg[]} pegs */
export const writeKeys = (pegs) => pegs.map((peg) => (peg === null ? "-" : (tables.colours[peg]?.key ?? "?"))).join("");

/** @param {Peg[]} code @param {Peg[]} guess */
export function score(code, guess) {
  const unmatched = [...code];
  for (const peg of guess) if (unmatched.includes(peg)) unmatched.splice(unmatched.indexOf(peg), 1);
  const black = guess.filter((peg, slot) => peg === code[slot]).length;
  return { black, white: code.length - unmatched.length - black };
}

/**
 * Why a row cannot be played, or "" if it can. Turn 0 is the code.
 * @param {Rules} rules @param {Peg[]} pegs @param {number} turn
 */
export function objection(rules, pegs, turn) {
  const kind = turn ? "guess" : "code";
  const gaps = rules.empty !== "peg" && pegs.includes(null);
  if (pegs.length !== rules.pegs || (gaps && !(turn && rules.empty === "guesses"))) {
    return `A ${kind} needs ${rules.pegs} pegs.`;
  }
  if (pegs.some((peg) => peg !== null && !(Number.isInteger(peg) && peg >= 0 && peg < rules.colours))) {
    return `This game has ${rules.colours} colours.`;
  }
  if (gaps && pegs.every((peg) => peg === null)) return "A guess needs at least one peg.";
  if (gaps && turn === rules.rows) return "This is the last row, so it cannot have an empty slot.";
  for (const peg of turn ? [] : pegs) {
    const times = pegs.filter((each) => each === peg).length;
    if (times > rules.repeats) {
      const limit = ["once", "twice"][rules.repeats - 1] ?? `${rules.repeats} times`;
      return `A code may use a colour only ${limit}, and ${colourName(peg)} appears ${times} times.`;
    }
  }
  return "";
}

/** What a French keyboard's digit keys give without Shift, in the order of the colours. */
const AZERTY_DIGITS = `&é"'(-è_çà`;

/**
 * Whether a line of text holds a row of this game: as digits, as markers or as colours' names.
 * @param {Rules} rules @param {string} text
 */
export function readsAsRow(rules, text) {
  const colours = tables.colours.slice(0, rules.colours);
  const characters = ["-", ...colours.map(({ key }) => key), ...AZERTY_DIGITS.slice(0, rules.colours)];
  const spellings = new Set([...characters, ...colours.flatMap(({ marker, name }) => [marker.toLowerCase(), name])]);
  const words = text.toLowerCase().match(/[a-z]+|[^\s,]/gu) ?? [];
  let run = 0;
  for (const word of words) {
    run = spellings.has(word) ? run + 1 : 0;
    if (run === rules.pegs) return true;
  }
  // Where an empty slot is a peg, a code can be typed short.
  return rules.empty === "peg" && run > 0 && run === words.length;
}

/** Uniform among the legal codes. @param {Rules} rules */
export function randomCode(rules) {
  const choices = rules.colours + Number(rules.empty === "peg");
  for (;;) {
    const drawn = [...crypto.getRandomValues(new Uint32Array(rules.pegs))].map((number) => number % choices);
    const code = drawn.map((peg) => (peg < rules.colours ? peg : null));
    if (!objection(rules, code, 0)) return code;
  }
}
