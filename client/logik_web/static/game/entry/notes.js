/** A player's own deductions about the code. Nothing checks them, so they can never tell the player anything. */

import { EMPTY, takePegs, unshifted } from "./typed-pegs.js";

/**
 * About one slot. If it is `held`, each new row starts with the last row's peg there.
 * @typedef {{out: number[], sure: number | null, held: boolean}} Note
 */

/** What a slot of the code could hold. @param {Rules} rules */
export const candidates = ({ colours, empty }) => [...Array(colours).keys(), ...(empty === "peg" ? [EMPTY] : [])];

/**
 * If they are all ruled out there already, it brings them back.
 * @type {(notes: Note[], pegs: number[], slots: number[]) => Note[]}
 */
export function ruleOut(notes, pegs, slots) {
  const undoes = slots.every((slot) => pegs.every((peg) => notes[slot].out.includes(peg)));
  return changed(notes, slots, (note) => {
    const others = note.out.filter((peg) => !pegs.includes(peg));
    const out = undoes ? others : [...new Set([...others, ...pegs])].sort((one, other) => one - other);
    return { out, sure: out.some((peg) => peg === note.sure) ? null : note.sure };
  });
}

/** Where it is certain already, it takes that back. @type {(notes: Note[], peg: number, slots: number[]) => Note[]} */
const markSure = (notes, peg, slots) =>
  changed(notes, slots, ({ out, sure }) => ({
    out: out.filter((each) => each !== peg),
    sure: sure === peg ? null : peg,
  }));

/**
 * What a tap does: from unknown to ruled out, to certain, and back.
 * @type {(notes: Note[], peg: number, slot: number) => Note[]}
 */
export function cycle(notes, peg, slot) {
  const isMarked = notes[slot].out.includes(peg) || peg === notes[slot].sure;
  return isMarked ? markSure(notes, peg, [slot]) : ruleOut(notes, [peg], [slot]);
}

/** Where a slot is held already, it lets go. @param {Note[]} notes @param {number[]} slots */
export const hold = (notes, slots) => changed(notes, slots, ({ held }) => ({ held: !held }));

/**
 * Obeys `/out`, `/sure` or `/hold`. Gives null if what follows the word makes no sense.
 * @param {Note[]} notes @param {Rules} rules @param {string} word @param {string} typed
 */
export function write(notes, rules, word, typed) {
  const text = unshifted(typed.replaceAll("@", " @ "));
  const [colours, ...others] = word === "hold" ? ["", text] : text.split("@");
  const places = [...others.join("").replace(/[ ,@]/g, "")];
  const { pegs, rest } = takePegs(rules, `${colours} `, colours.length);
  const all = [...notes.keys()];
  const slots = all.filter((slot) => places.includes(String(slot + 1)));
  if (rest || pegs.some((peg) => !candidates(rules).includes(peg)) || new Set(places).size > slots.length) return null;
  if (word === "out" && pegs.length > 0) return ruleOut(notes, pegs, slots.length > 0 ? slots : all);
  if (word === "sure" && pegs.length === 1 && slots.length > 0) return markSure(notes, pegs[0], slots);
  return word === "hold" && slots.length > 0 ? hold(notes, slots) : null;
}

/** @type {(notes: Note[], slots: number[], change: (note: Note) => Partial<Note>) => Note[]} */
const changed = (notes, slots, change) =>
  notes.map((note, slot) => (slots.includes(slot) ? { ...note, ...change(note) } : note));
