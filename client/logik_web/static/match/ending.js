/**
 * How a match ended, from the viewer's side, in the same words as the terminal's.
 *
 * Each outcome, cause and side has a sentence of its own, because other languages change more than a word between
 * them. A cause that a later server has added is worded by its reason, and a reason that it has added is named as it
 * came.
 */

import { Cause, Outcome, Scoring } from "../game/concepts.js";
import { decidingScores } from "../game/judge.js";
import { _, ngettext } from "../game/translation.js";
import { causeOf } from "../game/view.js";
import { CAUSES, changedRating, labelOf, nameInSeat, othersIn, playerName } from "../game/wording.js";

/** @import {Player, Result, State} from "../game/messages.js" */

/**
 * Why somebody won. `lead` is the first pair of scores that differ, with `place` 0 for the best rounds.
 * @typedef {{cause: string, rows: number, lead: {inAll: boolean, place: number, count: number, against: number} |
 *   null}} Win
 */

/** @param {State} state @param {Result} result @param {Player | null} viewer */
export function ending(state, result, viewer) {
  const { outcome, winner } = result;
  const cause = causeOf(result);
  if (outcome === Outcome.ABORTED) return unplayed(state, cause, viewer) ?? aborted(state, cause, result.forfeited);
  if (outcome === Outcome.DRAW) return draw(state, cause);
  if (winner === null) return state.seat === 0 ? youLoseAlone(cause) : playerLosesAlone(cause, nameInSeat(state, 0));
  const win = { cause, rows: rowsPlayed(state), lead: cause === Cause.SCORE ? leadIn(state) : null };
  const losers = [...state.players.keys()].filter((seat) => seat !== winner);
  if (cause === Cause.CLAIMED) return claimed(state, winner);
  if (state.seat === null) return playerWins(win, nameInSeat(state, winner), othersIn(state, losers));
  return state.seat === winner ? youWin(win, othersIn(state, losers)) : youLose(win, nameInSeat(state, winner));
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

/** It is null if a seated player aborted it. @param {State} state @param {string} cause @param {Player | null} viewer */
function unplayed({ invited }, cause, viewer) {
  switch (cause) {
    case Cause.DECLINED:
      if (invited?.id === viewer?.id) return _("You declined the challenge.");
      return _("{name} declined the challenge.", { name: playerName(invited) });
    case Cause.WITHDRAWN:
      return invited ? _("The challenge was withdrawn.") : _("The match is aborted: the invitation was withdrawn.");
    case Cause.EXPIRED:
      return invited ? _("The challenge expired.") : _("The match is aborted: the invitation expired.");
    case Cause.CALLED_OFF:
      return _("The organiser called the match off before the first rows were revealed.");
    case Cause.BANNED:
      return _("The match is aborted: the host removed a player.");
    default:
      return null;
  }
}

/** @param {Win} win @param {string} loser */
function youWin({ cause, rows, lead }, loser) {
  if (cause === Cause.CRACKED) {
    return ngettext(
      "You win: the code was cracked in {count} row.",
      "You win: the code was cracked in {count} rows.",
      rows,
    );
  }
  if (cause === Cause.RESIGNED) return _("You win: {loser} resigned.", { loser });
  if (cause === Cause.TIMEOUT) return _("You win: {loser} ran out of time.", { loser });
  if (cause === Cause.ABANDONED) return _("You win: {loser} abandoned the match.", { loser });
  if (!lead) return _("You win: {reason}.", { reason: labelOf(CAUSES, cause) });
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

/** @param {Win} win @param {string} winner */
function youLose({ cause, rows, lead }, winner) {
  if (cause === Cause.CRACKED) {
    return ngettext(
      "You lose, {winner} wins: the code was cracked in {count} row.",
      "You lose, {winner} wins: the code was cracked in {count} rows.",
      rows,
      { winner },
    );
  }
  if (cause === Cause.RESIGNED) return _("You lose, {winner} wins: you resigned.", { winner });
  if (cause === Cause.TIMEOUT) return _("You lose, {winner} wins: you ran out of time.", { winner });
  if (cause === Cause.ABANDONED) return _("You lose, {winner} wins: you abandoned the match.", { winner });
  if (!lead) return _("You lose, {winner} wins: {reason}.", { winner, reason: labelOf(CAUSES, cause) });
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

/** @param {Win} win @param {string} winner @param {string} loser */
function playerWins({ cause, rows, lead }, winner, loser) {
  if (cause === Cause.CRACKED) {
    return ngettext(
      "{winner} wins: the code was cracked in {count} row.",
      "{winner} wins: the code was cracked in {count} rows.",
      rows,
      { winner },
    );
  }
  if (cause === Cause.RESIGNED) return _("{winner} wins: {loser} resigned.", { winner, loser });
  if (cause === Cause.TIMEOUT) return _("{winner} wins: {loser} ran out of time.", { winner, loser });
  if (cause === Cause.ABANDONED) return _("{winner} wins: {loser} abandoned the match.", { winner, loser });
  if (!lead) return _("{winner} wins: {reason}.", { winner, reason: labelOf(CAUSES, cause) });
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

/** @param {string} cause */
function youLoseAlone(cause) {
  if (cause === Cause.OUT_OF_ROWS) return _("You lose: the rows ran out.");
  if (cause === Cause.RESIGNED) return _("You lose: you resigned.");
  if (cause === Cause.TIMEOUT) return _("You lose: you ran out of time.");
  if (cause === Cause.ABANDONED) return _("You lose: you abandoned the match.");
  return _("You lose: {reason}.", { reason: labelOf(CAUSES, cause) });
}

/** @param {string} cause @param {string} name */
function playerLosesAlone(cause, name) {
  if (cause === Cause.OUT_OF_ROWS) return _("{name} loses: the rows ran out.", { name });
  if (cause === Cause.RESIGNED) return _("{name} loses: {name} resigned.", { name });
  if (cause === Cause.TIMEOUT) return _("{name} loses: {name} ran out of time.", { name });
  if (cause === Cause.ABANDONED) return _("{name} loses: {name} abandoned the match.", { name });
  return _("{name} loses: {reason}.", { name, reason: labelOf(CAUSES, cause) });
}

/** @param {State} state @param {string} cause */
function draw(state, cause) {
  if (cause === Cause.BOTH_CRACKED) {
    return ngettext(
      "It is a draw: both codes were cracked in {count} row.",
      "It is a draw: both codes were cracked in {count} rows.",
      rowsPlayed(state),
    );
  }
  if (cause === Cause.OUT_OF_ROWS) return _("It is a draw: the rows ran out.");
  if (cause === Cause.SCORE) return _("It is a draw: the scores are level.");
  const names = othersIn(state, [...state.players.keys()]);
  if (state.seat === null) {
    if (cause === Cause.TIMEOUT) return _("It is a draw: {names} ran out of time.", { names });
    if (cause === Cause.ABANDONED) return _("It is a draw: {names} abandoned the match.", { names });
  }
  if (cause === Cause.TIMEOUT) return _("It is a draw: you and {name} ran out of time.", { name: names });
  if (cause === Cause.ABANDONED) return _("It is a draw: you and {name} abandoned the match.", { name: names });
  return _("It is a draw: {reason}.", { reason: labelOf(CAUSES, cause) });
}

/** @param {State} state @param {string} cause @param {number[]} forfeited */
function aborted(state, cause, forfeited) {
  const others = othersIn(state, forfeited);
  if (forfeited.some((seat) => seat === state.seat)) return abortedByYou(cause, others);
  if (others) return abortedByOthers(cause, others, forfeited.length);
  // Version 1.0.0 did not store who forfeited.
  if (cause === Cause.RESIGNED) {
    return _("The match is aborted: a player resigned before the first rows were revealed.");
  }
  if (cause === Cause.TIMEOUT) {
    return _("The match is aborted: a player ran out of time before the first rows were revealed.");
  }
  return _("The match is aborted: a player stopped playing before the first rows were revealed.");
}

/** @param {string} cause @param {string} name the opponent's, if they failed to move as well */
function abortedByYou(cause, name) {
  if (cause === Cause.RESIGNED) return _("The match is aborted: you resigned before the first rows were revealed.");
  if (cause === Cause.CLAIMED) {
    return _("The match is aborted: you were gone for a minute before the first rows were revealed.");
  }
  if (cause === Cause.TIMEOUT && name) {
    return _("The match is aborted: you and {name} ran out of time before the first rows were revealed.", { name });
  }
  if (cause === Cause.TIMEOUT) {
    return _("The match is aborted: you ran out of time before the first rows were revealed.");
  }
  if (name) {
    return _("The match is aborted: you and {name} stopped playing before the first rows were revealed.", { name });
  }
  return _("The match is aborted: you stopped playing before the first rows were revealed.");
}

/** @param {string} cause @param {string} names @param {number} count */
function abortedByOthers(cause, names, count) {
  if (cause === Cause.RESIGNED) {
    return _("The match is aborted: {name} resigned before the first rows were revealed.", { name: names });
  }
  if (cause === Cause.CLAIMED) {
    return _("The match is aborted: {name} was gone for a minute before the first rows were revealed.", {
      name: names,
    });
  }
  if (cause === Cause.TIMEOUT) {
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
