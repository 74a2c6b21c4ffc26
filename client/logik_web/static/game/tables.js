/** The variants, colours, limits and the rules' text, which tables.py takes from the Python definitions. */

/** @import {Rules} from "./messages.js" */
/** @import {Phrase} from "./translation.js" */

/**
 * A colour's `marker` and `name`, and the texts of the `rulebook`, are for `translate`.
 * @typedef {{variants: Record<string, {rules: Rules, codes: number, codeRules: Phrase[]}>,
 *   colours: {key: string, marker: string, name: string}[], clock: number,
 *   most: Record<"rows" | "rounds" | "clock" | "chat" | "name", number>,
 *   rulebook: Record<"aim" | "black" | "white" | "hintOrder" | "blackLegend" | "whiteLegend", string>
 *     & Record<"modes" | "scorings", Record<string, string>>}} Tables
 */

/** It is set after the modules have loaded, so only their functions may read it. @type {Tables} */
export let tables;

/** @param {Tables} loaded */
export function useTables(loaded) {
  tables = loaded;
}
