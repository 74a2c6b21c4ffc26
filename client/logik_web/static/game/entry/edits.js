/** Changes to the row being made. Where there is none, or a card is up, they change nothing. */

import { _ } from "../translation.js";
import { earlierRows, isCommand, slotsOf, turnOf } from "./state.js";

/** @import {Note} from "./notes.js" */
/** @import {Entry, Slots} from "./state.js" */

/**
 * Text that made no peg goes, since the player has turned to the row itself.
 * @param {Entry} entry @param {Slots} slots @param {number} cursor @returns {Entry}
 */
export function edited(entry, slots, cursor, picked = false) {
  if (turnOf(entry) === null || entry.card) return entry;
  const touched = slots.some((peg) => peg !== null);
  return { ...entry, slots, cursor, picked, touched, text: isCommand(entry) ? entry.text : "", problem: "" };
}

/** An untouched row, with only the pegs that are held. @param {Entry} entry @returns {Entry} */
export function cleared(entry) {
  const last = slotsOf(earlierRows(entry).at(-1) ?? []);
  const slots = entry.notes.map(({ held }, slot) => (held ? (last[slot] ?? null) : null));
  const blank = { ...entry, slots, picked: false, touched: false, recalled: 0 };
  return { ...blank, cursor: pastHeld(blank, 0) };
}

/**
 * The first slot from that one on that has no held peg, for typing passes over those.
 * @type {(entry: Entry, slot: number) => number}
 */
export const pastHeld = (entry, slot) =>
  entry.notes[slot]?.held && entry.slots[slot] !== null ? pastHeld(entry, slot + 1) : slot;

/** @param {Entry} entry @param {Note[]} notes @returns {Entry} */
export const withNotes = (entry, notes) => (entry.touched ? { ...entry, notes } : cleared({ ...entry, notes }));

/** @param {Slots} slots @param {number} slot @param {number | null} peg */
export const put = (slots, slot, peg) => slots.map((each, index) => (index === slot ? peg : each));

/** @param {Entry} entry @param {Peg[]} pegs */
export const copyRow = (entry, pegs) => edited(entry, slotsOf(pegs), 0);

/**
 * Into the picked slot, or else the one that it came from.
 * @param {Entry} entry @param {number} slot @param {number} peg
 */
export const copyPeg = (entry, slot, peg) => place(entry, entry.picked ? entry.cursor : slot, peg);

/**
 * Into the picked slot, or else the next that is unfilled. A full row is overwritten from the cursor on.
 * @param {Entry} entry @param {number} peg @returns {Entry}
 */
export function tapColour(entry, peg) {
  const slot = entry.picked ? entry.cursor : nextGap(entry.slots, entry.cursor);
  if (slot === entry.rules.pegs) return { ...entry, problem: _("The row is full. Pick a slot to change it.") };
  return place(entry, slot, peg);
}

/** The first tap picks it, and the second removes its peg. @param {Entry} entry @param {number} slot */
export function tapSlot(entry, slot) {
  const again = entry.picked && entry.cursor === slot;
  return edited(entry, again ? put(entry.slots, slot, null) : entry.slots, slot, true);
}

/** The picked peg, or else the last one before the cursor, or else the last of all. @param {Entry} entry */
export function erase(entry) {
  const filled = [...entry.slots.keys()].filter((slot) => entry.slots[slot] !== null);
  const before = filled.filter((slot) => slot < entry.cursor + Number(entry.picked));
  const slot = before.at(-1) ?? filled.at(-1) ?? 0;
  return edited(entry, put(entry.slots, slot, null), slot);
}

/** @param {Entry} entry @param {number} slot @param {number} peg */
function place(entry, slot, peg) {
  const slots = put(entry.slots, slot, peg);
  return edited(entry, slots, nextGap(slots, slot + 1));
}

/** Going round the row. In a full one, it is `start`. @param {Slots} slots @param {number} start */
function nextGap(slots, start) {
  const gaps = [...slots.keys()].filter((slot) => slots[slot] === null);
  return gaps.find((slot) => slot >= start) ?? gaps[0] ?? start;
}
