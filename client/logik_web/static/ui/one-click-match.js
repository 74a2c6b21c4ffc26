/** The matches that start with one click. */

import { Mode } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { requestKey } from "../net/client.js";
import { goToMatch, untilNavigation } from "./navigation.js";

/** @import {Client} from "../net/client.js" */

/** A duel on the first variant's board. @param {Partial<Terms>} control @returns {Terms} */
export function usualTerms(control) {
  const [[variant, { rules }]] = Object.entries(tables.variants);
  const untimed = { clock: null, bank: null, increment: null };
  return { variant, mode: Mode.DUEL, rows: rules.rows, rounds: null, scoring: null, ...untimed, ...control };
}

/** That of the bot which gives the player the most even game. @param {Client} client */
export const evenLevel = async (client) => (await client.attempt("ladder", {}, untilNavigation())).ladder.level;

/**
 * Gives what a button does. Pressed again, as after an outage, it finds the match that the first try made.
 * @param {Client} client @param {Partial<Terms>} control
 */
export function oneClickMatch(client, control) {
  const request = { settings: usualTerms(control), key: requestKey() };
  /** @param {{bot?: string, private?: boolean}} opponent */
  return async (opponent) =>
    goToMatch((await client.attempt("create", { ...request, ...opponent }, untilNavigation())).match);
}
