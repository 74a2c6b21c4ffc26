/** Keeps an entry in step with its match: rows that wait their turn, the end of a round, and what outlasts a visit. */

import { Mode } from "../concepts.js";
import { breakerOf, breakers } from "../judge.js";
import { same } from "../pegs.js";
import { _, ngettext } from "../translation.js";
import { boardOf } from "../view.js";
import { cleared, copyRow, edited } from "./edits.js";
import { begin, isCommand, newRow, turnOf, warnedRow } from "./state.js";

/** @import {Note} from "./notes.js" */
/** @import {Entry, Place, Slots, Waiting} from "./state.js" */

/**
 * What is stored between visits. Later releases must be able to read it.
 * @typedef {{round: number, turn: number | null, slots: Slots | null, waiting: [number, Peg[]][], notes: Note[]}} Kept
 */

/**
 * A move counts as played once the state shows its pegs.
 * @param {State} state @param {Prompt | null} due @returns {Place}
 */
export function placeIn(state, due) {
  const { prompt, seat, settings, rules } = state;
  if (!prompt || seat === null) return { round: 0, played: [], last: -1, due: null };
  const { round } = prompt;
  const breaks = breakers(settings, round).includes(seat);
  const makes = settings.mode === Mode.DUEL || !breaks;
  const code = makes ? boardOf(state, round, breakerOf(seat))?.code : [];
  const own = boardOf(state, round, seat);
  const moves = [code, ...(own?.rows.map(({ guess }) => guess) ?? []), own?.pending];
  const played = moves.filter((pegs) => pegs !== null && pegs !== undefined);
  return { round, played, last: breaks ? rules.rows : 0, due: due?.turn ?? null };
}

/** @param {Entry} entry @param {Place} place @returns {Entry} */
export function arrive(entry, place) {
  if (place.round !== entry.place.round) return inAnotherRound(entry, place);
  const passed = entry.waiting.filter(({ turn }) => turn < place.played.length);
  const arrived = { ...entry, place, waiting: entry.waiting.slice(passed.length) };
  if (passed.some(({ turn, pegs }) => !same(pegs, place.played[turn]))) {
    arrived.problem = _("That turn was played elsewhere, so the row that waited here was not.");
  }
  const isSameKind = turnOf(arrived) !== null && (turnOf(arrived) === 0) === (turnOf(entry) === 0);
  return isSameKind ? arrived : cleared(arrived);
}

/** @param {Entry} entry */
export function dueRow({ waiting: [first], place }) {
  return first?.turn === place.due && ["new", "approved"].includes(first.stage) ? first : null;
}

/** From now on the row cannot be taken back. @param {Entry} entry @param {Waiting} row */
export const send = (entry, row) => changed(entry, { ...row, stage: "sent" });

/**
 * The row waits, with those behind it, until the player takes it back or plays it anyway.
 * @param {Entry} entry @param {Waiting} row @param {string} warning
 */
export const warn = (entry, row, warning) => changed(entry, { ...row, stage: "warned", warning });

/** @param {Entry} entry @returns {Entry} */
export function approve(entry) {
  const row = warnedRow(entry);
  if (!row) return { ...entry, problem: _("No row is being held back.") };
  return changed({ ...entry, problem: "" }, { ...row, stage: "approved", warning: "" });
}

/**
 * The row goes back to be changed, unless an earlier turn still wants one.
 * @param {Entry} entry @param {number} turn
 */
export function takeBack(entry, turn) {
  const row = entry.waiting.find((each) => each.turn === turn && each.stage !== "sent");
  if (!row) return entry;
  const without = cleared({ ...entry, waiting: entry.waiting.filter((each) => each !== row), text: "" });
  const problem = entry.touched ? _("The row that you had begun is cleared.") : "";
  return { ...(turnOf(without) === turn ? copyRow(without, row.pegs) : without), problem };
}

/** @param {Entry} entry @returns {Kept} */
export const keptOf = (entry) => ({
  round: entry.place.round,
  turn: turnOf(entry),
  slots: entry.touched ? entry.slots : null,
  waiting: entry.waiting.map(({ turn, pegs }) => [turn, pegs]),
  notes: entry.notes,
});

/**
 * For an entry that has just begun. Rows that were left waiting are not played until the player says so.
 * @param {Entry} begun @param {Kept} kept
 */
export function resume(begun, kept) {
  if (kept.round !== begun.place.round) return begun;
  const waiting = kept.waiting.filter(([turn]) => turn >= begun.place.played.length).map((row) => newRow(...row));
  let entry = cleared({ ...begun, waiting, notes: kept.notes });
  if (waiting.length > 0) entry = warn(entry, waiting[0], _("This row was still waiting when you left."));
  if (!kept.slots || (kept.turn === 0) !== (turnOf(entry) === 0)) return entry;
  return edited(entry, kept.slots, Math.max(kept.slots.indexOf(null), 0));
}

/** @param {Entry} entry @param {Place} place @returns {Entry} */
function inAnotherRound(entry, place) {
  const { round } = entry.place;
  const left = entry.waiting.filter(({ stage }) => stage !== "sent").length;
  const unplayed = ngettext(
    "{count} row that waited was not played.",
    "{count} rows that waited were not played.",
    left,
  );
  const sentences = left ? [unplayed] : [];
  const fresh = { ...begin(entry.rules, place), text: isCommand(entry) || !round ? entry.text : "" };
  if (!round || !place.round) return { ...fresh, card: entry.card, problem: sentences.join("") };
  return { ...fresh, card: [_("Round {round} is over.", { round }), ...sentences].join(" ") };
}

/** @param {Entry} entry @param {Waiting} row @returns {Entry} */
function changed(entry, row) {
  const waiting = entry.waiting.map((each) => (each.turn === row.turn && same(each.pegs, row.pegs) ? row : each));
  return { ...entry, waiting };
}
