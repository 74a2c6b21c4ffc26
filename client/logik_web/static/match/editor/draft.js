/** The row being made: its pegs, the slot that is picked, and the colour that is held until a slot of a full row is. */

/** @import {Peg} from "../../game/messages.js" */

export class Draft {
  /** @type {number | null} */
  slot = null;
  /** @type {number | null} */
  held = null;
  /** The slots that were left empty on purpose. @type {Set<number>} */
  #skipped = new Set();

  /** @param {Peg[]} pegs */
  constructor(pegs) {
    this.pegs = [...pegs];
  }

  /** Where a typed peg goes, or -1 if the row is full. */
  get next() {
    return this.slot ?? this.pegs.indexOf(null);
  }

  /** A fresh row looks like one of empty slots, which some variants allow. Only the player can make it that. */
  get touched() {
    return this.pegs.some((peg) => peg !== null) || this.#skipped.size === this.pegs.length;
  }

  copy() {
    const copy = new Draft(this.pegs);
    copy.slot = this.slot;
    copy.held = this.held;
    copy.#skipped = new Set(this.#skipped);
    return copy;
  }

  /** @param {Peg} peg */
  type(peg) {
    const slot = this.next;
    if (slot < 0) return;
    this.pegs[slot] = peg;
    if (peg === null) this.#skipped.add(slot);
    this.#pick(slot + 1 < this.pegs.length ? slot + 1 : null);
  }

  /** It goes where a typed one would. In a full row it waits for a slot. @param {number} colour */
  pickColour(colour) {
    const slot = this.next;
    if (slot < 0) {
      this.held = this.held === colour ? null : colour;
      return;
    }
    this.pegs[slot] = colour;
    const gap = this.pegs.indexOf(null, slot);
    this.#pick(gap < 0 ? null : gap);
  }

  /** @param {number} slot */
  pickSlot(slot) {
    if (this.held !== null) this.pegs[slot] = this.held;
    this.#pick(this.held === null && this.slot !== slot ? slot : null);
  }

  /** @param {number} slot */
  remove(slot) {
    this.pegs[slot] = null;
    this.#skipped.delete(slot);
    this.#pick(slot);
  }

  /** Remove the picked peg, or else the one before it. */
  backspace() {
    const last = this.pegs.findLastIndex((peg) => peg !== null);
    if (this.slot === null) this.remove(Math.max(last, 0));
    else this.remove(this.pegs[this.slot] === null ? Math.max(this.slot - 1, 0) : this.slot);
  }

  /** @param {number} step */
  move(step) {
    const from = this.slot ?? (step > 0 ? -1 : this.pegs.length);
    this.#pick(Math.min(Math.max(from + step, 0), this.pegs.length - 1));
  }

  /** Without pegs, it empties the row. @param {Peg[]} [pegs] */
  fill(pegs) {
    this.pegs = this.pegs.map((_peg, slot) => pegs?.[slot] ?? null);
    this.#skipped = new Set(pegs?.keys());
    this.#pick(null);
  }

  /** @param {number | null} slot */
  #pick(slot) {
    this.slot = slot;
    this.held = null;
  }
}
