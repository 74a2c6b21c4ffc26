/** Hints in words: for a screen reader, for a lesson and for whoever asks, and the key to the two kinds. */

import { explain } from "../game/lesson.js";
import { _ } from "../game/translation.js";
import { boardOf, latestRound } from "../game/view.js";
import { hintInWords, nameInSeat } from "../game/wording.js";
import { button } from "../ui/controls.js";
import { make, memoised } from "../ui/dom.js";
import { legend } from "../ui/pegs.js";

/** @import {Shown} from "./board.js" */
/** @import {Page} from "./page.js" */

/** `Your row 2: 1 black, 1 white.` @param {State} state @param {Board} board @param {number} turn */
function rowInWords(state, { breaker, rows }, turn) {
  const parameters = { name: nameInSeat(state, breaker), turn, hint: hintInWords(rows[turn - 1]) };
  return breaker === state.seat
    ? _("Your row {turn}: {hint}.", parameters)
    : _("{name}'s row {turn}: {hint}.", parameters);
}

/**
 * The latest hint up to a turn: the viewer's own if they guess in that round, and otherwise each board's.
 * @param {State} state @param {number} round @param {number} upTo
 */
export function latestHints(state, round, upTo = Infinity) {
  const own = state.seat === null ? undefined : boardOf(state, round, state.seat);
  const boards = own ? [own] : state.boards.filter((board) => board.round === round);
  return boards.flatMap((board) => {
    const turn = Math.min(upTo, board.rows.length);
    if (turn === 0) return [];
    const sentences = explain(board.rows[turn - 1], state.rules.pegs);
    return make("p", "", make("b", "", rowInWords(state, board, turn)), " ", sentences.join(" "));
  });
}

/** The one place where a screen reader hears of a hint. A line is read as it is added, and never changes. */
export const hintsHeard = memoised((/** @type {State} */ state) => {
  const latest = state.boards.filter(({ rows }) => rows.length > 0).slice(-state.players.length);
  const lines = latest.map((board) => {
    const turn = board.rows.length;
    return make("p", { key: `${board.round} ${board.breaker} ${turn}` }, rowInWords(state, board, turn));
  });
  return make("div", { class: "unseen", "aria-live": "polite", "aria-relevant": "additions" }, lines);
});

/** @param {State} state @param {Partial<Shown>} shown */
export function reading(state, { round = latestRound(state), turn }) {
  const read = latestHints(state, round, turn);
  return make("div", "reading", read.length > 0 ? read : make("p", "quiet", _("There is no hint yet.")));
}

/** @param {Page} page */
export function keyToHints(page) {
  const attributes = { title: _("Read the latest hint in words"), "aria-pressed": page.hintIsInWords };
  const toggle = button(_("In words"), () => page.toggleWords(), attributes);
  return make("div", "key-to-hints", fixedLegend(), toggle);
}

const fixedLegend = memoised(legend);
