/** The named sets of the game, as in logik_protocol/concepts.py. A later server may add to any of them. */

export const Mode = Object.freeze({ DUEL: "duel", SOLO: "solo", ALTERNATING: "alternating" });
export const Scoring = Object.freeze({ BEST: "best", TOTAL: "total" });
export const Status = Object.freeze({ OPEN: "open", LIVE: "live", OVER: "over" });
/** `LOST` is for solo alone. With two players, a loss is the other's win. */
export const Outcome = Object.freeze({ WON: "won", DRAW: "draw", LOST: "lost", ABORTED: "aborted" });
export const Reason = Object.freeze({
  CRACKED: "cracked",
  BOTH_CRACKED: "both_cracked",
  OUT_OF_ROWS: "out_of_rows",
  SCORE: "score",
  RESIGNED: "resigned",
  TIMEOUT: "timeout",
  ABANDONED: "abandoned",
});
/** Each reason is a cause too, which stands for what no finer one does. Of those, only this needs more than words. */
export const BANNED = "banned";
export const Format = Object.freeze({ SWISS: "swiss", ROUND_ROBIN: "round_robin" });
export const Attendance = Object.freeze({ PLAYING: "playing", LEFT: "left", ABSENT: "absent", REMOVED: "removed" });
export const Award = Object.freeze({ WHITE: "white", BLACK: "black", DRAW: "draw", NOBODY: "nobody" });

export const WEAKEST_LEVEL = "1";

const SITTING_SECONDS = 3600;

/** @typedef {{clock: number | null, bank: number | null, increment: number | null}} TimeControl */

/** In seconds, at the start of the match. It is null with no clock. @param {TimeControl} terms */
export const longestMove = ({ clock, bank }) => bank ?? clock;

/** Whether the clock is under an hour, so that both players are expected to be there. @param {TimeControl} terms */
export const isOneSitting = (terms) => Math.max(longestMove(terms) ?? Infinity, terms.increment ?? 0) < SITTING_SECONDS;

export const TWO_PLAYER_MODES = [Mode.DUEL, Mode.ALTERNATING];

/**
 * As opposed to a person or somebody's program. On the wire, only those have their tags in capitals.
 * @param {{tag: string}} player
 */
export const isServersBot = ({ tag }) => tag === tag.toUpperCase() && tag !== tag.toLowerCase();
