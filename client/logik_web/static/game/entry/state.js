/**
 * All that a player has typed or tapped on one board and the server does not have yet. This folder is the twin of
 * logik_protocol/entry, which says what each field means.
 */

import { EMPTY } from "./typed-pegs.js";

/** @import {Note} from "./notes.js" */

/**
 * @typedef {(number | null)[]} Slots
 * @typedef {{round: number, played: Peg[][], last: number, due: number | null}} Place
 * @typedef {{turn: number, pegs: Peg[], stage: "new" | "warned" | "approved" | "sent", warning: string}} Waiting
 * @typedef {{rules: Rules, place: Place, slots: Slots, notes: Note[], cursor: number, picked: boolean,
 *   touched: boolean, recalled: number, text: string, waiting: Waiting[], card: string, problem: string,
 *   command: [word: string, typed: string] | null}} Entry
 */

/** @param {Rules} rules @param {Place} place @returns {Entry} */
export const begin = (rules, place) => ({
  rules,
  place,
  slots: Array(rules.pegs).fill(null),
  notes: Array(rules.pegs).fill({ out: [], sure: null, held: false }),
  cursor: 0,
  picked: false,
  touched: false,
  recalled: 0,
  text: "",
  waiting: [],
  card: "",
  problem: "",
  command: null,
});

/** That of the row being made, if the player has one left to make in this round. @param {Entry} entry */
export function turnOf({ place, waiting }) {
  for (let turn = place.played.length; turn <= place.last; turn++) {
    if (!waiting.some((row) => row.turn === turn)) return turn;
  }
  return null;
}

/** The guesses before the row being made, played or waiting. @param {Entry} entry */
export function earlierRows(entry) {
  const waiting = entry.waiting.filter(({ turn }) => turn > 0 && turn < (turnOf(entry) ?? 0));
  return [...entry.place.played.slice(1), ...waiting.map(({ pegs }) => pegs)];
}

/** @param {Entry} entry */
export const warnedRow = ({ waiting }) => waiting.find(({ stage }) => stage === "warned");

/** @param {Entry} entry */
export const isCommand = ({ text }) => text.startsWith("/");

/** @param {Peg[]} pegs @returns {Slots} */
export const slotsOf = (pegs) => pegs.map((peg) => peg ?? EMPTY);

/** @param {Slots} slots @returns {Peg[]} */
export const pegsOf = (slots) => slots.map((peg) => (peg === EMPTY ? null : peg));

/** @param {number} turn @param {Peg[]} pegs @returns {Waiting} */
export const newRow = (turn, pegs) => ({ turn, pegs, stage: "new", warning: "" });
