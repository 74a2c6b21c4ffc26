/** Who breaks whose code in each mode, and every way that a match can end. */

import { Mode, Outcome, Reason, Scoring } from "./concepts.js";

/** @typedef {Pick<Result, "outcome" | "winner" | "reason">} Verdict */

/** The reasons that follow from the boards alone. @type {string[]} */
export const JUDGED = [Reason.CRACKED, Reason.BOTH_CRACKED, Reason.OUT_OF_ROWS, Reason.SCORE];

/** The seats that guess in a round. @param {Terms} terms @param {number} round */
export function breakers(terms, round) {
  if (terms.mode === Mode.ALTERNATING) return [round % 2];
  return terms.mode === Mode.SOLO ? [0] : [0, 1];
}

/** @param {number | null} maker */
export const breakerOf = (maker) => (maker === null ? 0 : 1 - maker);

/** @param {Board} board */
export const cracked = ({ rows }) => rows.slice(-1).some((row) => row.black === row.guess.length);

/** @param {Terms} terms @param {Board} board */
export const playedOut = (terms, board) => cracked(board) || board.rows.length === terms.rows;

/** @param {Terms} terms @param {Board} board */
export const roundScore = (terms, board) => (cracked(board) ? board.rows.length : terms.rows + 1);

/**
 * The result that the boards give, or null while there is more to play.
 * @param {Terms} terms @param {Board[]} boards @returns {Verdict | null}
 */
export function judge(terms, boards) {
  const lastRound = boards.filter((board) => board.round === (terms.rounds ?? 1));
  if (!lastRound.some(cracked) && lastRound[0]?.rows.length !== terms.rows) return null;
  if (terms.mode === Mode.ALTERNATING) {
    const scores = decidingScores(terms, boards)?.scores;
    const winner = scores ? scores.indexOf(Math.min(...scores)) : null;
    return { outcome: scores ? Outcome.WON : Outcome.DRAW, winner, reason: Reason.SCORE };
  }
  const winners = boards.filter(cracked);
  if (winners.length === 1) return { outcome: Outcome.WON, winner: winners[0].breaker, reason: Reason.CRACKED };
  if (winners.length) return { outcome: Outcome.DRAW, winner: null, reason: Reason.BOTH_CRACKED };
  return { outcome: terms.mode === Mode.SOLO ? Outcome.LOST : Outcome.DRAW, winner: null, reason: Reason.OUT_OF_ROWS };
}

/**
 * The result when these seats resign, run out of time or never come back.
 * @param {Terms} terms @param {Board[]} boards @param {number[]} seats @param {string} reason @returns {Verdict}
 */
export function forfeit(terms, boards, seats, reason) {
  if (!boards.some((board) => board.rows.length)) return { outcome: Outcome.ABORTED, winner: null, reason };
  if (terms.mode === Mode.SOLO) return { outcome: Outcome.LOST, winner: null, reason };
  const winner = [0, 1].find((seat) => !seats.includes(seat)) ?? null;
  return { outcome: winner === null ? Outcome.DRAW : Outcome.WON, winner, reason };
}

/** A key that is lower for the better player. @param {Terms} terms @param {Board[]} boards @param {number} seat */
export function standing(terms, boards, seat) {
  const scores = boards.filter((board) => board.breaker === seat).map((board) => roundScore(terms, board));
  return terms.scoring === Scoring.BEST ? scores.sort((a, b) => a - b) : [scores.reduce((a, b) => a + b, 0)];
}

/**
 * The first place at which the standings differ, and each seat's score there. Null if they are level.
 * @param {Terms} terms @param {Board[]} boards
 */
export function decidingScores(terms, boards) {
  const white = standing(terms, boards, 0);
  const black = standing(terms, boards, 1);
  for (let place = 0; place < Math.max(white.length, black.length); place++) {
    // A standing that stops short is the lower, as in Python's order of lists.
    const scores = [white[place] ?? 0, black[place] ?? 0];
    if (scores[0] !== scores[1]) return { place, scores };
  }
  return null;
}
