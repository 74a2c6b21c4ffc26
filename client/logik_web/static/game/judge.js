/** Who breaks whose code in each mode, and every way that a match can end. */

/** @import {Board, Terms, Verdict} from "./messages.js" */

export const JUDGED = ["cracked", "both_cracked", "out_of_rows", "score"];

/** The seats that guess in a round. @param {Terms} terms @param {number} round */
export function breakers(terms, round) {
  if (terms.mode === "alternating") return [round % 2];
  return terms.mode === "solo" ? [0] : [0, 1];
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
  if (!boards.some((board) => board.round === (terms.rounds ?? 1) && playedOut(terms, board))) return null;
  if (terms.mode === "alternating") {
    const scores = decidingScores(terms, boards)?.scores;
    const winner = scores ? scores.indexOf(Math.min(...scores)) : null;
    return { outcome: scores ? "won" : "draw", winner, reason: "score" };
  }
  const winners = boards.filter(cracked);
  if (winners.length === 1) return { outcome: "won", winner: winners[0].breaker, reason: "cracked" };
  if (winners.length) return { outcome: "draw", winner: null, reason: "both_cracked" };
  return { outcome: terms.mode === "solo" ? "lost" : "draw", winner: null, reason: "out_of_rows" };
}

/**
 * The result when all but `winner` resign, run out of time or never come back.
 * @param {Terms} terms @param {Board[]} boards @param {Verdict} claimed @returns {Verdict}
 */
export function forfeit(terms, boards, { winner, reason }) {
  if (!boards.some((board) => board.rows.length)) return { outcome: "aborted", winner: null, reason };
  if (terms.mode === "solo") return { outcome: "lost", winner: null, reason };
  return { outcome: winner === null ? "draw" : "won", winner, reason };
}

/** What a seat scored in each round that it has played out. @param {Terms} terms @param {Board[]} boards @param {number} seat */
export const roundScores = (terms, boards, seat) =>
  boards.filter((board) => board.breaker === seat && playedOut(terms, board)).map((board) => roundScore(terms, board));

/** A key that is lower for the better player. @param {Terms} terms @param {Board[]} boards @param {number} seat */
export function standing(terms, boards, seat) {
  const scores = roundScores(terms, boards, seat);
  return terms.scoring === "best" ? scores.sort((a, b) => a - b) : [scores.reduce((a, b) => a + b, 0)];
}

/**
 * The first place at which the standings differ, and each seat's score there. Null if they are level.
 * @param {Terms} terms @param {Board[]} boards
 */
export function decidingScores(terms, boards) {
  const white = standing(terms, boards, 0);
  const black = standing(terms, boards, 1);
  const place = white.findIndex((score, index) => index < black.length && score !== black[index]);
  return place < 0 ? null : { place, scores: [white[place], black[place]] };
}
