/** Rows of pegs: which are legal, and the hint that one earns. */

import { tables } from "./tables.js";

/** @import {Peg, Rules} from "./messages.js" */

/** @param {unknown} one @param {unknown} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Peg} peg */
export const colourName = (peg) => (peg === null ? "empty" : (tables.colours[peg]?.name ?? "unknown"));

/** A row as people type it. @param {Peg[]} pegs */
export const keys = (pegs) => pegs.map((peg) => (peg === null ? "-" : (tables.colours[peg]?.key ?? "?"))).join("");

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

/** Uniform among the legal codes. @param {Rules} rules */
export function randomCode(rules) {
  const choices = rules.colours + Number(rules.empty === "peg");
  for (;;) {
    const drawn = [...crypto.getRandomValues(new Uint32Array(rules.pegs))].map((number) => number % choices);
    const code = drawn.map((peg) => (peg < rules.colours ? peg : null));
    if (!objection(rules, code, 0)) return code;
  }
}
