/** The matches that start with one click. */

import { Mode } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { requestKey } from "../net/client.js";
import { goToMatch, untilNavigation } from "./navigation.js";

/** @import {Terms} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */

export const USUAL_BANKS = [
  { bank: 180, increment: 2 },
  { bank: 300, increment: 3 },
  { bank: 600, increment: 5 },
  { bank: 900, increment: 10 },
];

/** A duel on the first variant's board. @param {Partial<Terms>} control @returns {Terms} */
export function usualTerms(control) {
  const [[variant, { rules }]] = Object.entries(tables.variants);
  const untimed = { clock: null, bank: null, increment: null };
  return { variant, mode: Mode.DUEL, rows: rules.rows, rounds: null, scoring: null, ...untimed, ...control };
}

/**
 * Gives what a button does. Pressed again, as after an outage, it finds the match that the first try made.
 * @param {Client} client @param {Partial<Terms>} control @param {{bot?: string, private?: boolean}} opponent
 */
export function oneClickMatch(client, control, opponent) {
  const request = { settings: usualTerms(control), key: requestKey(), ...opponent };
  return async () => goToMatch((await client.attempt("create", request, untilNavigation())).match);
}
