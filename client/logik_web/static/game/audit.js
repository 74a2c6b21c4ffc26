/**
 * Checks a match as this viewer saw it, trusting the server for nothing. Each fault found is a sentence. The twin of
 * logik_protocol/audit.py.
 */

import { commit } from "./commitment.js";
import { forfeit, JUDGED, judge } from "./judge.js";
import { objection, same, score, writeKeys } from "./pegs.js";
import { _ } from "./translation.js";
import { boardOf } from "./view.js";
import { hintInWords, quoted, seatName } from "./wording.js";

/** @import {Verdict} from "./judge.js" */

const LONGEST_SUMMARY = 60;

/** What is wrong with the news that turned one view into the next. @param {State | null} before @param {State} after */
export function* audit(before, after) {
  for (const old of before?.boards ?? []) yield* rewritten(old, after);
  for (const board of after.boards) {
    const earlier = before && boardOf(before, board.round, board.breaker);
    if (board.salt !== null && !same(board, earlier)) yield* auditBoard(after.rules, board);
  }
  if (after.result && !before?.result) yield* auditResult(after, after.result);
}

/** @param {Rules} rules @param {Board} board */
function* auditBoard(rules, board) {
  const { code, salt } = board;
  if (code === null || salt === null) {
    yield neverOpened(board);
    return;
  }
  if (objection(rules, code, 0)) {
    yield _("{code} is illegal. {reason}", { code: codeOf(board), reason: objection(rules, code, 0) });
    return;
  }
  if (commit(salt, code) !== board.commitment) {
    yield _("{code}, {pegs}, does not match its commitment.", { code: codeOf(board), pegs: writeKeys(code) });
  }
  for (const [index, played] of board.rows.entries()) {
    const row = rowOf(board, index + 1);
    const reason = objection(rules, played.guess, index + 1);
    const hint = score(code, played.guess);
    if (reason) yield _("{row} is illegal. {reason}", { row, reason });
    else if (hint.black !== played.black || hint.white !== played.white) {
      const parameters = { row, given: hintInWords(played), guess: writeKeys(played.guess), earned: hintInWords(hint) };
      yield _("The hint for {row} was {given}, but {guess} earns {earned}.", parameters);
    }
  }
}

/** @param {State} state @param {Result} result */
function* auditResult({ settings, boards }, result) {
  yield* boards.filter((board) => board.salt === null).map(neverOpened);
  const { outcome, winner, reason, forfeited } = result;
  const isJudged = JUDGED.includes(reason);
  const losers = [0, 1].filter((seat) => seat !== winner);
  const verdict = judge(settings, boards) ?? (isJudged ? null : forfeit(settings, boards, losers, reason));
  const claimed = summary(result);
  if (!verdict) yield _("The result says {claimed}, but the boards are not played out.", { claimed });
  else if (!same(verdict, { outcome, winner, reason })) {
    yield _("The result says {claimed}, but the boards give {judged}.", { claimed, judged: summary(verdict) });
  } else if (forfeited.some((seat) => seat === winner || isJudged)) {
    yield _("The result says {claimed}, which does not fit who is said to have forfeited.", { claimed });
  }
}

/** @param {Board} old @param {State} after */
function* rewritten(old, after) {
  const board = boardOf(after, old.round, old.breaker);
  if (!board) yield _("{code} has vanished.", { code: codeOf(old) });
  else if (board.commitment !== old.commitment || (old.code && !same(old.code, board.code))) {
    yield _("{code} was changed after it was locked.", { code: codeOf(old) });
  } else if (!same(board.rows.slice(0, old.rows.length), old.rows)) {
    const parameters = { seat: seatName(old.breaker), round: old.round };
    yield _("{seat}'s rows in round {round} were changed after they were revealed.", parameters);
  } else if (old.pending) {
    const shown = board.rows[old.rows.length]?.guess ?? board.pending;
    const mayLackIt = !after.prompt || after.prompt.seats.includes(old.breaker); // Another node can be a move behind.
    if (!same(shown, old.pending) && !(shown === null && mayLackIt)) {
      yield _("You played {row}, but the server shows another guess.", { row: writeKeys(old.pending) });
    }
  }
}

/** @param {Board} board */
const neverOpened = (board) => _("{code} was never opened.", { code: codeOf(board) });

/** @param {Board} board */
function codeOf({ maker, round }) {
  if (maker === null) return _("The server's code in round {round}", { round });
  return _("{seat}'s code in round {round}", { seat: seatName(maker), round });
}

/** @param {Board} board @param {number} turn */
const rowOf = ({ breaker, round }, turn) =>
  _("{seat}'s row {turn} in round {round}", { seat: seatName(breaker), turn, round });

/**
 * The outcome and the reason stay in the wire's own words, since they are what is in doubt.
 * @param {Verdict} verdict
 */
function summary({ outcome, winner, reason }) {
  if (winner === null) return quoted(`${outcome}, ${reason}`, LONGEST_SUMMARY);
  return quoted(_("{outcome} by {seat}, {reason}", { outcome, seat: seatName(winner), reason }), LONGEST_SUMMARY);
}
