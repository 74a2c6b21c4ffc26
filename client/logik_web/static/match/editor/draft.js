/** The row being made: its pegs, the slot that is picked, and the colour that is held until a slot of a full row is. */

/** @import {Peg} from "../../game/messages.js" */

export class Draft {
  /** @type {number | null} */
  slot = null;
  /** @type {number | null} */
  held = null;
  /** The slots that were left empty on purpose. Any other without a peg is unfilled. @type {Set<number>} */
  empties;
  /** Why the row may differ from what was typed. It stands until the player turns to a slot or erases. */
  doubt = "";

  /** @param {Peg[]} pegs @param {Iterable<number>} empties */
  constructor(pegs, empties = []) {
    this.pegs = [...pegs];
    this.empties = new Set(empties);
  }

  /** The slots for which nothing was chosen. */
  get unfilled() {
    return [...this.pegs.keys()].filter((slot) => this.pegs[slot] === null && !this.empties.has(slot));
  }

  /** Where a typed peg goes, or -1 if the row is full. */
  get next() {
    return this.slot ?? this.unfilled[0] ?? -1;
  }

  /** A fresh row looks like one of empty slots, which some variants allow. Only the player can make it that. */
  get touched() {
    return this.pegs.some((peg) => peg !== null) || this.unfilled.length === 0;
  }

  copy() {
    const copy = new Draft(this.pegs, this.empties);
    copy.slot = this.slot;
    copy.held = this.held;
    copy.doubt = this.doubt;
    return copy;
  }

  /** @param {number} slot @param {Peg} peg */
  put(slot, peg) {
    this.pegs[slot] = peg;
    if (peg === null) this.empties.add(slot);
    else this.empties.delete(slot);
  }

  /** @param {Peg} peg */
  type(peg) {
    const slot = this.next;
    if (slot < 0) return;
    this.put(slot, peg);
    this.#pickAfter(slot);
  }

  /** Leaves the next slot unfilled, so that the pegs after it still land where they were meant to. */
  skip() {
    const slot = this.next;
    if (slot < 0) return;
    this.remove(slot);
    this.#pickAfter(slot);
  }

  /** It goes where a typed one would. In a full row it waits for a slot. @param {number} colour */
  pickColour(colour) {
    const slot = this.next;
    if (slot < 0) {
      this.held = this.held === colour ? null : colour;
      return;
    }
    this.put(slot, colour);
    this.doubt = "";
    this.#pick(this.unfilled.find((gap) => gap > slot) ?? null);
  }

  /** @param {number} slot */
  pickSlot(slot) {
    this.doubt = "";
    if (this.held !== null) this.put(slot, this.held);
    this.#pick(this.held === null && this.slot !== slot ? slot : null);
  }

  /** @param {number} slot */
  remove(slot) {
    this.pegs[slot] = null;
    this.empties.delete(slot);
    this.doubt = "";
    this.#pick(slot);
  }

  /** Remove the picked peg, or else the one before it. */
  backspace() {
    const { unfilled } = this;
    const last = this.pegs.findLastIndex((_peg, slot) => !unfilled.includes(slot));
    if (this.slot === null) this.remove(Math.max(last, 0));
    else this.remove(unfilled.includes(this.slot) ? Math.max(this.slot - 1, 0) : this.slot);
  }

  /** @param {number} step */
  move(step) {
    const from = this.slot ?? (step > 0 ? -1 : this.pegs.length);
    this.doubt = "";
    this.#pick(Math.min(Math.max(from + step, 0), this.pegs.length - 1));
  }

  /** Without pegs, it empties the row. @param {Peg[]} [pegs] */
  fill(pegs) {
    this.pegs = this.pegs.map((_peg, slot) => pegs?.[slot] ?? null);
    this.empties = new Set(pegs?.flatMap((peg, slot) => (peg === null ? [slot] : [])));
    this.doubt = "";
    this.#pick(null);
  }

  /** @param {number} slot */
  #pickAfter(slot) {
    this.#pick(slot + 1 < this.pegs.length ? slot + 1 : null);
  }

  /** @param {number | null} slot */
  #pick(slot) {
    this.slot = slot;
    this.held = null;
  }
}
