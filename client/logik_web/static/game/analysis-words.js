/** An analysis in words and percentages. The twin of logik_protocol/analysis_words.py, and of `Chances.percentages`. */

import { tables } from "./tables.js";
import { _, N_, number, translate, translateAround } from "./translation.js";
import { decimal } from "./wording.js";

/**
 * White's win, the draw and Black's win. They add up to 100, and only what is certain gets all of it.
 * @param {Chances} chances
 */
export function percentages({ wins, draw }) {
  const shares = [wins[0], draw, wins[1]];
  const shown = shares.map((share) => (share ? Math.max(Math.floor(100 * share + 0.5), 1) : 0));
  // The draw takes up the rounding if it can, so that equal wins stay equal.
  const place = shown[1] > 2 ? 1 : shares.indexOf(Math.max(...shares));
  shown[place] += 100 - shown[0] - shown[1] - shown[2];
  return shown;
}

/**
 * Gives null for a kind that only a later release knows.
 * @param {Remark} remark @param {string[]} names by seat @param {boolean} withRound
 */
export function remarkInWords({ kind, seat, round, turn: row, before, after, chance }, names, withRound) {
  const { remarks } = tables.analysis;
  if (!Object.hasOwn(remarks, kind)) return null;
  const place = withRound ? _("Round {round}, row {row}", { round, row }) : _("Row {row}", { row });
  const opponent = names.at(seat - 1) ?? "";
  return translate(remarks[kind], { place, name: names[seat], opponent, before, after, chance });
}

/**
 * The pieces of a sentence.
 * @template T @param {RowAnalysis} row @param {T} better the better guess, as it is to be shown
 */
export function betterInWords({ why, lost_points, lost_rows }, better) {
  const { whys } = tables.analysis;
  const sentence = why !== null && Object.hasOwn(whys, why) ? whys[why] : N_("{better} was better.");
  /** @type {Record<string, T | string>} */
  const fillings = { better, points: number(lost_points), rows: decimal(lost_rows, 1) };
  return translateAround(sentence, fillings);
}
