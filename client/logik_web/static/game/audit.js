/** Checks a match as this viewer saw it, trusting the server for nothing. Each fault found is a sentence. */

import { sha256 } from "./commitment.js";
import { forfeit, JUDGED, judge } from "./judge.js";
import { objection, same, score, writeKeys } from "./pegs.js";
import { boardOf } from "./view.js";
import { SEAT_NAMES } from "./wording.js";

/** @import {Board, Row, Rules, State, Verdict} from "./messages.js" */

/** What is wrong with the news that turned one view into the next. @param {State | null} before @param {State} after */
export function* audit(before, after) {
  for (const old of before?.boards ?? []) yield* rewritten(old, boardOf(after, old.round, old.breaker));
  for (const board of after.boards) {
    if (board.salt !== null || after.result) {
      const checked = before?.boards.includes(board) && board.salt !== null;
      if (!checked) yield* auditBoard(after.rules, board);
    }
  }
  if (after.result) yield* auditResult(after, after.result);
}

/** @param {Rules} rules @param {Board} board */
function* auditBoard(rules, board) {
  const { code, salt } = board;
  if (code === null || salt === null) {
    yield `${codeName(board)} was never opened.`;
    return;
  }
  if (objection(rules, code, 0)) yield `${codeName(board)} is illegal. ${objection(rules, code, 0)}`;
  if (sha256(`${salt}:${code.map((peg) => peg ?? "-").join(",")}`) !== board.commitment) {
    yield `${codeName(board)}, ${writeKeys(code)}, does not match its commitment.`;
  }
  for (const [index, row] of board.rows.entries()) {
    const place = `${SEAT_NAMES[board.breaker]}'s row ${index + 1} in round ${board.round}`;
    const illegal = objection(rules, row.guess, index + 1);
    const { black, white } = score(code, row.guess);
    if (illegal) yield `${place} is illegal. ${illegal}`;
    else if (black !== row.black || white !== row.white) {
      const earned = `${writeKeys(row.guess)} earns ${black} black, ${white} white`;
      yield `The hint for ${place} was ${row.black} black, ${row.white} white, but ${earned}.`;
    }
  }
}

/** @param {State} state @param {Verdict} result */
function* auditResult({ settings, boards }, result) {
  const verdict =
    judge(settings, boards) ?? (JUDGED.includes(result.reason) ? null : forfeit(settings, boards, result));
  if (!verdict) yield `The result says ${said(result)}, but the boards are not played out.`;
  else if (said(verdict) !== said(result))
    yield `The result says ${said(result)}, but the boards give ${said(verdict)}.`;
}

/** @param {Board} old @param {Board | undefined} board */
function* rewritten(old, board) {
  /** @param {Row[]} rows */
  const known = (rows) => rows.slice(0, old.rows.length).map((row) => [row.guess, row.black, row.white]);
  const next = board?.rows[old.rows.length];
  if (!board) yield `${codeName(old)} has vanished.`;
  else if (board.commitment !== old.commitment || (old.code && !same(old.code, board.code))) {
    yield `${codeName(old)} was changed after it was locked.`;
  } else if (!same(known(board.rows), known(old.rows))) {
    yield `${SEAT_NAMES[old.breaker]}'s rows in round ${old.round} were changed after they were revealed.`;
  } else if (old.pending && next && !same(next.guess, old.pending)) {
    yield `Your guess ${writeKeys(old.pending)} was revealed as another.`;
  }
}

/** @param {Board} board */
const codeName = ({ maker, round }) => `${maker === null ? "The server" : SEAT_NAMES[maker]}'s code in round ${round}`;

/** @param {Verdict} verdict */
const said = ({ outcome, winner, reason }) =>
  `${outcome}${winner === null ? "" : ` by ${SEAT_NAMES[winner]}`}, ${reason}`;
