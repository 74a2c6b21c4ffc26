/** The variants, colours and limits, which the server generates from its own definitions. */

/** @import {Rules} from "./messages.js" */

/**
 * @type {{variants: Record<string, {rules: Rules, codes: number}>,
 *   colours: {key: string, marker: string, name: string}[], modes: string[], scorings: string[], levels: string[],
 *   clock: number, most: {rows: number, rounds: number, clock: number, chat: number}}}
 */
export const tables = await (await fetch(new URL("../tables.json", import.meta.url))).json();
