/** The named sets of the game, as in logik_protocol/concepts.py. A later server may add to any of them. */

export const Mode = Object.freeze({ DUEL: "duel", SOLO: "solo", ALTERNATING: "alternating" });
export const Scoring = Object.freeze({ BEST: "best", TOTAL: "total" });
export const Level = Object.freeze({ EASY: "easy", MEDIUM: "medium", HARD: "hard" });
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

export const TWO_PLAYER_MODES = [Mode.DUEL, Mode.ALTERNATING];

/**
 * As opposed to a person or somebody's program. On the wire, only those have their tags in capitals.
 * @param {{tag: string}} player
 */
export const isServersBot = ({ tag }) => tag === tag.toUpperCase() && tag !== tag.toLowerCase();
