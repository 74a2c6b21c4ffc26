/** A match's terms as a form holds them, all as text, and the terms that this text means. */

import { Mode } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { N_ } from "../game/translation.js";
import { readBank } from "../game/typed-time.js";
import { UNITS } from "../game/wording.js";
import { ownRefusal } from "../net/socket.js";

/** @typedef {Record<string, string>} Choices by the name of each field */

/** A clock's `unit` is one of these, or else the length in seconds of a unit of `time`. */
export const BANK = "bank";
export const NO_CLOCK = "0";

export function usualGame() {
  const [[variant, { rules }]] = Object.entries(tables.variants);
  const [scoring] = Object.keys(tables.titles.scorings);
  return { variant, mode: Mode.DUEL, rows: String(rules.rows), rounds: "2", scoring };
}

export const usualClock = () => ({ time: String(tables.clock / UNITS.m), unit: String(UNITS.m), bank: "3+2" });

/** @param {string} marked @param {Record<string, number>} [parameters] */
export const badSettings = (marked, parameters) => ownRefusal("bad_settings", marked, parameters);

/** A number field takes `1e30`, `-1`, `2.5` and nothing at all. @param {number} value @param {number} most */
export const isCount = (value, most) => Number.isInteger(value) && value >= 1 && value <= most;

/** Throws a refusal. @param {Choices} choices @returns {Terms} */
export function readTerms(choices) {
  const { most } = tables;
  const { variant, mode } = choices;
  const alternating = mode === Mode.ALTERNATING;
  const rows = Number(choices.rows);
  const rounds = alternating ? Number(choices.rounds) : null;
  if (!isCount(rows, most.rows)) throw badSettings(N_("A board has 1 to {most} rows."), { most: most.rows });
  if (rounds !== null && !isCount(rounds / 2, most.rounds / 2)) {
    const uneven = N_("Rounds must be an even number from 2 to {most}, so that both players break as often.");
    throw badSettings(uneven, { most: most.rounds });
  }
  return { variant, mode, rows, rounds, scoring: alternating ? choices.scoring : null, ...readClock(choices) };
}

/** @param {Choices} choices */
function readClock({ time, unit, bank }) {
  if (unit === BANK) return { clock: null, ...checkedBank(bank) };
  const clock = unit === NO_CLOCK ? null : Math.round(Number(time) * Number(unit));
  if (clock !== null && !isCount(clock, tables.most.clock)) {
    throw badSettings(N_("The clock must be between 1 second and 14 days a move, or none."));
  }
  return { clock, bank: null, increment: null };
}

/** Throws a refusal. @param {string} typed */
export function checkedBank(typed) {
  const read = readBank(typed);
  const most = tables.most.clock;
  if (!read) throw badSettings(N_("Write a time bank like 3+2: 3 minutes, and 2 seconds more a move."));
  if (read.bank < 1 || read.bank > most) throw badSettings(N_("A time bank must be between 1 second and 14 days."));
  if (read.increment > most) throw badSettings(N_("An increment must be between 0 seconds and 14 days."));
  return read;
}
