/**
 * How a match ended, from the viewer's side, in the same words as the terminal's.
 *
 * Each outcome, reason and side has a sentence of its own, because other languages change more than a word between
 * them. A reason that a later server has added is named as it came.
 */

import { isOneSitting, Outcome, Reason, Scoring } from "../game/concepts.js";
import { decidingScores } from "../game/judge.js";
import { _, ngettext } from "../game/translation.js";
import { isDeclined } from "../game/view.js";
import { changedRating, isolated, nameInSeat, othersIn, playerName } from "../game/wording.js";

/** @import {Player, Result, State} from "../game/messages.js" */

/**
 * Why somebody won. `lead` is the first pair of scores that differ, with `place` 0 for the best rounds.
 * @typedef {{reason: string, rows: number, lead: {inAll: boolean, place: number, count: number, against: number} |
 *   null}} Cause
 */

/** @param {State} state @param {Result} result @param {Player | null} viewer */
export function ending(state, result, viewer) {
  const { outcome, winner, reason } = result;
  if (state.invited) return unplayedChallenge(state, state.invited, viewer);
  if (outcome === Outcome.ABORTED) return aborted(state, result);
  if (outcome === Outcome.DRAW) return draw(state, reason);
  if (winner === null) return state.seat === 0 ? youLoseAlone(reason) : playerLosesAlone(reason, nameInSeat(state, 0));
  const cause = { reason, rows: rowsPlayed(state), lead: reason === Reason.SCORE ? leadIn(state) : null };
  const losers = [...state.players.keys()].filter((seat) => seat !== winner);
  // With a short clock, time runs out long before a match counts as abandoned in any other way.
  if (reason === Reason.ABANDONED && isOneSitting(state.settings)) return claimed(state, winner);
  if (state.seat === null) return playerWins(cause, nameInSeat(state, winner), othersIn(state, losers));
  return state.seat === winner ? youWin(cause, othersIn(state, losers)) : youLose(cause, nameInSeat(state, winner));
}

/** @param {State} state */
export function ratingChanges(state) {
  if (state.result?.ratings.some(({ repeated }) => repeated)) {
    return _("No rating moved: these two have played each other too often of late.");
  }
  const changes = (state.result?.ratings ?? []).map((each) => `${nameInSeat(state, each.seat)} ${changedRating(each)}`);
  return changes.length > 0 ? _("Ratings: {ratings}.", { ratings: changes.join(", ") }) : "";
}

/** @param {State} state */
const rowsPlayed = ({ boards }) => Math.max(0, ...boards.map((board) => board.rows.length));

/** @param {State} state */
function leadIn({ settings, boards }) {
  const deciding = decidingScores(settings, boards);
  if (!deciding) return null;
  const { place, scores } = deciding;
  return { inAll: settings.scoring === Scoring.TOTAL, place, count: Math.min(...scores), against: Math.max(...scores) };
}

/** @param {State} state @param {number} seat the winner's */
function claimed(state, seat) {
  const names = { winner: nameInSeat(state, seat), loser: nameInSeat(state, 1 - seat) };
  if (state.seat === null) return _("{winner} claimed the win: {loser} was gone for a minute.", names);
  if (state.seat === seat) return _("You win by your claim: {loser} was gone for a minute.", names);
  return _("You lose, {winner} claimed the win: you were gone for a minute.", names);
}

/** @param {State} state @param {Player} invited @param {Player | null} viewer */
function unplayedChallenge(state, invited, viewer) {
  if (isDeclined(state) && invited.id === viewer?.id) return _("You declined the challenge.");
  if (isDeclined(state)) return _("{name} declined the challenge.", { name: playerName(invited) });
  return state.result?.reason === Reason.RESIGNED ? _("The challenge was withdrawn.") : _("The challenge expired.");
}

/** @param {Cause} cause @param {string} loser */
function youWin({ reason, rows, lead }, loser) {
  if (reason === Reason.CRACKED) {
    return ngettext(
      "You win: the code was cracked in {count} row.",
      "You win: the code was cracked in {count} rows.",
      rows,
    );
  }
  if (reason === Reason.RESIGNED) return _("You win: {loser} resigned.", { loser });
  if (reason === Reason.TIMEOUT) return _("You win: {loser} ran out of time.", { loser });
  if (reason === Reason.ABANDONED) return _("You win: {loser} abandoned the match.", { loser });
  if (!lead) return _("You win: {reason}.", { reason: isolated(reason) });
  const { count, against } = lead;
  if (lead.inAll) {
    return ngettext(
      "You win: {count} row in all against {against}.",
      "You win: {count} rows in all against {against}.",
      count,
      { against },
    );
  }
  if (lead.place === 0) {
    return ngettext(
      "You win: a best round of {count} row against {against}.",
      "You win: a best round of {count} rows against {against}.",
      count,
      { against },
    );
  }
  return ngettext(
    "You win: the better rounds are level, and then {count} row against {against}.",
    "You win: the better rounds are level, and then {count} rows against {against}.",
    count,
    { against },
  );
}

/** @param {Cause} cause @param {string} winner */
function youLose({ reason, rows, lead }, winner) {
  if (reason === Reason.CRACKED) {
    return ngettext(
      "You lose, {winner} wins: the code was cracked in {count} row.",
      "You lose, {winner} wins: the code was cracked in {count} rows.",
      rows,
      { winner },
    );
  }
  if (reason === Reason.RESIGNED) return _("You lose, {winner} wins: you resigned.", { winner });
  if (reason === Reason.TIMEOUT) return _("You lose, {winner} wins: you ran out of time.", { winner });
  if (reason === Reason.ABANDONED) return _("You lose, {winner} wins: you abandoned the match.", { winner });
  if (!lead) return _("You lose, {winner} wins: {reason}.", { winner, reason: isolated(reason) });
  const { count, against } = lead;
  if (lead.inAll) {
    return ngettext(
      "You lose, {winner} wins: {count} row in all against {against}.",
      "You lose, {winner} wins: {count} rows in all against {against}.",
      count,
      { winner, against },
    );
  }
  if (lead.place === 0) {
    return ngettext(
      "You lose, {winner} wins: a best round of {count} row against {against}.",
      "You lose, {winner} wins: a best round of {count} rows against {against}.",
      count,
      { winner, against },
    );
  }
  return ngettext(
    "You lose, {winner} wins: the better rounds are level, and then {count} row against {against}.",
    "You lose, {winner} wins: the better rounds are level, and then {count} rows against {against}.",
    count,
    { winner, against },
  );
}

/** @param {Cause} cause @param {string} winner @param {string} loser */
function playerWins({ reason, rows, lead }, winner, loser) {
  if (reason === Reason.CRACKED) {
    return ngettext(
      "{winner} wins: the code was cracked in {count} row.",
      "{winner} wins: the code was cracked in {count} rows.",
      rows,
      { winner },
    );
  }
  if (reason === Reason.RESIGNED) return _("{winner} wins: {loser} resigned.", { winner, loser });
  if (reason === Reason.TIMEOUT) return _("{winner} wins: {loser} ran out of time.", { winner, loser });
  if (reason === Reason.ABANDONED) return _("{winner} wins: {loser} abandoned the match.", { winner, loser });
  if (!lead) return _("{winner} wins: {reason}.", { winner, reason: isolated(reason) });
  const { count, against } = lead;
  if (lead.inAll) {
    return ngettext(
      "{winner} wins: {count} row in all against {against}.",
      "{winner} wins: {count} rows in all against {against}.",
      count,
      { winner, against },
    );
  }
  if (lead.place === 0) {
    return ngettext(
      "{winner} wins: a best round of {count} row against {against}.",
      "{winner} wins: a best round of {count} rows against {against}.",
      count,
      { winner, against },
    );
  }
  return ngettext(
    "{winner} wins: the better rounds are level, and then {count} row against {against}.",
    "{winner} wins: the better rounds are level, and then {count} rows against {against}.",
    count,
    { winner, against },
  );
}

/** @param {string} reason */
function youLoseAlone(reason) {
  if (reason === Reason.OUT_OF_ROWS) return _("You lose: the rows ran out.");
  if (reason === Reason.RESIGNED) return _("You lose: you resigned.");
  if (reason === Reason.TIMEOUT) return _("You lose: you ran out of time.");
  if (reason === Reason.ABANDONED) return _("You lose: you abandoned the match.");
  return _("You lose: {reason}.", { reason: isolated(reason) });
}

/** @param {string} reason @param {string} name */
function playerLosesAlone(reason, name) {
  if (reason === Reason.OUT_OF_ROWS) return _("{name} loses: the rows ran out.", { name });
  if (reason === Reason.RESIGNED) return _("{name} loses: {name} resigned.", { name });
  if (reason === Reason.TIMEOUT) return _("{name} loses: {name} ran out of time.", { name });
  if (reason === Reason.ABANDONED) return _("{name} loses: {name} abandoned the match.", { name });
  return _("{name} loses: {reason}.", { name, reason: isolated(reason) });
}

/** @param {State} state @param {string} reason */
function draw(state, reason) {
  if (reason === Reason.BOTH_CRACKED) {
    return ngettext(
      "It is a draw: both codes were cracked in {count} row.",
      "It is a draw: both codes were cracked in {count} rows.",
      rowsPlayed(state),
    );
  }
  if (reason === Reason.OUT_OF_ROWS) return _("It is a draw: the rows ran out.");
  if (reason === Reason.SCORE) return _("It is a draw: the scores are level.");
  const names = othersIn(state, [...state.players.keys()]);
  if (state.seat === null) {
    if (reason === Reason.TIMEOUT) return _("It is a draw: {names} ran out of time.", { names });
    if (reason === Reason.ABANDONED) return _("It is a draw: {names} abandoned the match.", { names });
  }
  if (reason === Reason.TIMEOUT) return _("It is a draw: you and {name} ran out of time.", { name: names });
  if (reason === Reason.ABANDONED) return _("It is a draw: you and {name} abandoned the match.", { name: names });
  return _("It is a draw: {reason}.", { reason: isolated(reason) });
}

/** @param {State} state @param {Result} result */
function aborted(state, { reason, forfeited }) {
  if (state.players.includes(null)) {
    if (reason === Reason.RESIGNED) return _("The match is aborted: the invitation was withdrawn.");
    return _("The match is aborted: the invitation expired.");
  }
  const others = othersIn(state, forfeited);
  if (forfeited.some((seat) => seat === state.seat)) return abortedByYou(reason, others);
  if (others) return abortedByOthers(reason, others, forfeited.length);
  if (state.tournament) return _("The match was called off before the first rows were revealed.");
  // Version 1.0.0 did not store who forfeited.
  if (reason === Reason.RESIGNED) {
    return _("The match is aborted: a player resigned before the first rows were revealed.");
  }
  if (reason === Reason.TIMEOUT) {
    return _("The match is aborted: a player ran out of time before the first rows were revealed.");
  }
  return _("The match is aborted: a player stopped playing before the first rows were revealed.");
}

/** @param {string} reason @param {string} name the opponent's, if they failed to move as well */
function abortedByYou(reason, name) {
  if (reason === Reason.RESIGNED) return _("The match is aborted: you resigned before the first rows were revealed.");
  if (reason === Reason.TIMEOUT && name) {
    return _("The match is aborted: you and {name} ran out of time before the first rows were revealed.", { name });
  }
  if (reason === Reason.TIMEOUT) {
    return _("The match is aborted: you ran out of time before the first rows were revealed.");
  }
  if (name) {
    return _("The match is aborted: you and {name} stopped playing before the first rows were revealed.", { name });
  }
  return _("The match is aborted: you stopped playing before the first rows were revealed.");
}

/** @param {string} reason @param {string} names @param {number} count */
function abortedByOthers(reason, names, count) {
  if (reason === Reason.RESIGNED) {
    return _("The match is aborted: {name} resigned before the first rows were revealed.", { name: names });
  }
  if (reason === Reason.TIMEOUT) {
    return ngettext(
      "The match is aborted: {names} ran out of time before the first rows were revealed.",
      "The match is aborted: {names} ran out of time before the first rows were revealed.",
      count,
      { names },
    );
  }
  return ngettext(
    "The match is aborted: {names} stopped playing before the first rows were revealed.",
    "The match is aborted: {names} stopped playing before the first rows were revealed.",
    count,
    { names },
  );
}
