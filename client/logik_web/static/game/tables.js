/** The variants, colours, limits, the rules' text and the messages' shapes, which tables.py takes from the Python definitions. */

/** @import {Phrase} from "./translation.js" */

/**
 * A colour's `marker` and `name`, a variant's `title`, and the texts of the `rulebook`, the `titles`, the `lesson`,
 * the `endings` and the `analysis` are for `translate`. `languages` has each one's own name, by its code.
 * @typedef {{rules: Rules, codes: number, codeRules: Phrase[], game: string, title: string, board: Phrase}} Variant
 * @typedef {{code: number[], guesses: {guess: number[], reason: Phrase}[]}} Example
 * @typedef {{variants: Record<string, Variant>, languages: Record<string, string>,
 *   reasonOf: Record<string, string>, levelByTag: Record<string, string>, levelByWord: Record<string, string>,
 *   endings: Record<"verdicts" | "briefVerdicts" | "briefCauses" | "early", Record<string, string>>
 *     & {causes: Record<string, Record<string, string>>},
 *   titles: {tagline: string} & Record<"modes" | "summaries" | "scorings" | "levels" | "formats"
 *     | "attendances", Record<string, string>>,
 *   lesson: {tips: Record<string, Record<number, string>>, example: Example}
 *     & Record<"variant" | "cracked" | "notCracked" | "finished", string>,
 *   colours: {key: string, marker: string, name: string, otherNames: string[]}[], clock: number, pause: number,
 *   most: Record<"rows" | "rounds" | "clock" | "chat" | "name" | "entrants" | "cycles" | "swissRounds"
 *     | "tournamentName", number>,
 *   rulebook: Record<"aim" | "black" | "white" | "hintOrder" | "blackLegend" | "whiteLegend", string>
 *     & Record<"modes" | "scorings", Record<string, string>>,
 *   words: {board: Record<string, [example: string, effect: string]>}
 *     & Record<"otherSpellings" | "functionKeys" | "keys" | "keyNames", Record<string, string>>,
 *   azertyDigits: Record<string, string>, pushKinds: Record<string, string>, replyKinds: Record<string, string>,
 *   shapes: Record<string, [field: string, shape: string, otherwise?: unknown][]>,
 *   analysis: Record<"whys" | "remarks", Record<string, string>>}} Tables
 */

/** It is set after the modules have loaded, so only their functions may read it. @type {Tables} */
export let tables;

/** @param {Tables} loaded */
export function useTables(loaded) {
  tables = loaded;
}
