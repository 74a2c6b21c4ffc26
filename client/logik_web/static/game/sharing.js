/** A game of the daily code as lines of hints, which give no colour away. The twin of logik_protocol/sharing.py. */

import { cracked } from "./judge.js";

/** @param {State} state */
export function dailyLines({ daily, rules, boards: [board] }) {
  const heading = `Logik ${daily} ${cracked(board) ? board.rows.length : "X"}/${rules.rows}`;
  const hints = board.rows.map(({ black, white }) =>
    ("⚫".repeat(black) + "⚪".repeat(white)).padEnd(rules.pegs, "➖"),
  );
  return [heading, ...hints];
}
