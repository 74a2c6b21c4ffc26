/** How a match ended: a verdict and a cause. The twin of logik_protocol/endings.py, whose words come in the tables. */

import { BANNED, Outcome, Reason, Scoring } from "./concepts.js";
import { decidingScores } from "./judge.js";
import { tables } from "./tables.js";
import { _, translate } from "./translation.js";
import { isolated, labelOf } from "./wording.js";

/**
 * From the side of `state.seat`.
 * @param {State | Listing} state @param {Result} result
 * @param {string[]} names by seat, with a challenged player's in the seat that is kept for them
 */
export function endingInWords(state, result, names) {
  const verdict = translate(tables.endings.verdicts[verdictOf(state, result)], { name: names[result.winner ?? 0] });
  return `${verdict} ${causeInWords(state, result, names)}`.trimEnd();
}

/** @param {State | Listing} state @param {Result} result */
function verdictOf({ players, seat }, { outcome, winner }) {
  if (outcome === Outcome.ABORTED) return players.includes(null) ? "unplayed" : "aborted";
  if (outcome === Outcome.DRAW) return "draw";
  if (winner === null) return seat === null ? "player_loses_alone" : "you_lose_alone";
  if (seat === null) return "player_wins";
  return seat === winner ? "you_win" : "you_lose";
}

/** The reason stands in for a cause that this release does not know, or that does not fit it. @param {Result} result */
const causeOf = ({ cause, reason }) => (tables.reasonOf[cause] === reason ? cause : reason);

/**
 * A listing has no rows or scores to name.
 * @param {State | Listing} state @param {Result} result @param {string[]} names
 */
function causeInWords(state, result, names) {
  const cause = causeOf(result);
  if (!Object.hasOwn(tables.endings.causes, cause)) return `(${isolated(cause)})`;
  const forms = tables.endings.causes[cause];
  if (cause === Reason.SCORE) return "boards" in state ? scoreInWords(state, forms) : "";
  if (cause === Reason.CRACKED || cause === Reason.BOTH_CRACKED)
    return "boards" in state ? crackInWords(state, forms) : "";
  if (state.invited && forms.challenge) return translate(forms.challenge);
  const seats = forfeitingSeats(state, result);
  if (seats.length === 2 && forms.both) return translate(forms.both);
  if (seats.length === 1 && forms.named) {
    return translate(seats[0] === state.seat ? forms.you : forms.named, { name: names[seats[0]] });
  }
  return translate(forms.plain);
}

/** Those that can be named. @param {State | Listing} state @param {Result} result */
function forfeitingSeats({ players, invited }, { outcome, winner, forfeited }) {
  if (outcome === Outcome.ABORTED) return forfeited.filter((seat) => players[seat] || invited);
  return [...players.keys()].filter((seat) => seat !== winner);
}

/** @param {State} state @param {Record<string, string>} forms */
const crackInWords = ({ boards }, forms) =>
  translate(forms.plain, { row: Math.max(0, ...boards.map((board) => board.rows.length)) });

/** @param {State} state @param {Record<string, string>} forms */
function scoreInWords({ settings, boards }, forms) {
  const deciding = decidingScores(settings, boards);
  if (!deciding) return translate(forms.plain);
  const { place, scores } = deciding;
  const byRounds = place ? forms.later_round : forms.best_round;
  const sentence = settings.scoring === Scoring.TOTAL ? forms.total : byRounds;
  return translate(sentence, { lower: Math.min(...scores), higher: Math.max(...scores) });
}

/** With two players, the wire calls a loss the other's win. @param {Result} result @param {number | null} seat */
export const outcomeFor = ({ outcome, winner }, seat) => (winner === null || winner === seat ? outcome : Outcome.LOST);

/** From the side of that seat, or of nobody. @param {Result} result @param {number | null} seat @param {string[]} names */
export function briefVerdict(result, seat, names) {
  if (result.winner !== null && seat === null) return _("{name} won", { name: names[result.winner] });
  return labelOf(tables.endings.briefVerdicts, outcomeFor(result, seat));
}

/** @param {Result} result @param {string[]} names */
export function briefCause(result, names) {
  const { outcome, forfeited } = result;
  const cause = causeOf(result);
  if (outcome !== Outcome.ABORTED || forfeited.length === 0 || cause === BANNED) {
    return labelOf(tables.endings.briefCauses, cause);
  }
  if (forfeited.length > 1) return _("neither player moved");
  const name = names[forfeited[0]];
  return cause === Reason.RESIGNED ? _("{name} resigned", { name }) : _("{name} did not move", { name });
}
