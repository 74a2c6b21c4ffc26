/** The boards of a round. Each has the code that a breaker is after and then their rows, under their owners' names. */

import { Mode } from "../game/concepts.js";
import { copyPeg, copyRow } from "../game/entry/edits.js";
import { turnOf } from "../game/entry/state.js";
import { breakers } from "../game/judge.js";
import { _, ngettext } from "../game/translation.js";
import { boardOf, latestRound } from "../game/view.js";
import { button } from "../ui/controls.js";
import { classes, make, memoised } from "../ui/dom.js";
import { hints, holes, pegs } from "../ui/pegs.js";
import { caption, captionInWords, heading } from "./heading.js";
import { rowBeingMade, waitingRow } from "./moves/rows.js";

/** @import {Match} from "../net/match.js" */
/** @import {Child, Stateful} from "../ui/dom.js" */
/** @import {Moves} from "./moves/moves.js" */

/**
 * `marked` rows are those that the coach or the story points at. `moves` are the viewer's, if they play in that round.
 * @typedef {{seat: number | null, rows: number[]}} Marked
 * @typedef {{round: number, turn: number, hidden: boolean, codes: Map<number, number>, marked?: Marked, moves?: Moves,
 *   folding?: {otherBoardIsOpen: boolean, toggle: () => void}}} Shown
 */

/**
 * A player's own guesses are on the right, and a spectator has White's on the left.
 * @param {Match} match @param {Partial<Shown>} given by default, the match as it stands
 */
export function boards(match, given = {}) {
  const { state, codesLeft } = match;
  const { round = latestRound(state), turn = Infinity, hidden = false, codes = codesLeft } = given;
  const seats = breakers(state.settings, round);
  if (state.seat === 0) seats.reverse();
  const attributes = {
    class: classes("boards", given.folding && seats.length > 1 && "folding"),
    "--pegs": state.rules.pegs,
    "--rows": state.rules.rows,
    "data-mode": state.settings.mode,
  };
  const shown = { ...given, round, turn, hidden, codes };
  return make(
    "div",
    attributes,
    seats.map((seat) => board(match, seat, shown)),
  );
}

/** @param {Match} match @param {number} seat @param {Shown} shown */
function board(match, seat, shown) {
  const { state } = match;
  const { moves, folding } = shown;
  const own = seat === state.seat;
  const label = captionInWords(state, seat, "guesses");
  const codes = shown.codes.get(seat);
  const count = codes !== undefined && ngettext("{count} code left", "{count} codes left", codes);
  // A narrow screen has room for the board on which the row is being made, and for a strip of the other.
  const isInUse = own !== (moves && turnOf(moves.entry) === 0);
  const folded = state.settings.mode === Mode.DUEL && folding && isInUse === folding.otherBoardIsOpen;
  const latest = boardOf(state, shown.round, seat)?.rows.at(-1);
  return make(
    "section",
    { key: seat, class: classes("board", folded && "folded"), "aria-label": label, "data-own": own },
    code(match, seat, shown),
    heading(match, seat, "guesses", folded && latest && make("span", "latest", hints(latest, state.rules.pegs))),
    rows(match, seat, shown),
    (state.seat === null || state.result) && make("p", "codes-left", count),
    folded && button(null, folding.toggle, { class: "unfold flat", "aria-label": label, "aria-expanded": false }),
  );
}

/** @param {Match} match @param {number} seat the breaker's @param {Shown} shown */
function code(match, seat, { round, hidden, moves }) {
  const { state, snapshot } = match;
  const { mode } = state.settings;
  const maker = mode === Mode.SOLO ? null : 1 - seat;
  const board = boardOf(state, round, seat);
  const unplayed = maker === state.seat && moves && unplayedRow(moves, 0, hidden);
  const known = hidden && !board?.salt ? null : board?.code;
  const isFresh = board?.salt && !boardOf(snapshot, round, seat)?.salt;
  return make(
    "div",
    classes("code", !known && !unplayed && maker !== state.seat && "secret"),
    // An alternating round has one board, so its maker and their clock have no other place.
    mode === Mode.ALTERNATING
      ? heading(match, 1 - seat, "code")
      : make("div", "code-title", caption(state, maker, "code")),
    unplayed
      ? make("div", classes("row", unplayed.style), make("span", "number"), unplayed.children)
      : make(
          "div",
          classes("row", isFresh && "fresh"),
          make("span", "number"),
          codePegs(known, board, state.rules.pegs),
        ),
  );
}

/** @type {(known: Peg[] | null | undefined, isSet: unknown, size: number) => Stateful} */
const codePegs = memoised((known, isSet, size) => (isSet ? pegs(known ?? Array(size).fill(undefined)) : holes(size)));

/** The row that the viewer is making for a turn, or has entered for it. @param {Moves} moves @param {number} turn */
function unplayedRow(moves, turn, covered = false) {
  if (turnOf(moves.entry) === turn) return { style: "making", children: rowBeingMade(moves, covered) };
  const row = moves.entry.waiting.find((each) => each.turn === turn);
  return row && { style: `queued ${row.stage}`, children: waitingRow(moves, row, covered) };
}

/** @param {Match} match @param {number} seat @param {Shown} shown */
function rows({ state, snapshot }, seat, { round, turn: upTo, marked, moves }) {
  const { prompt, rules, result } = state;
  const board = boardOf(state, round, seat);
  const played = board?.rows.slice(0, upTo) ?? [];
  const ownMoves = seat === state.seat ? moves : undefined;
  const markedRows = marked?.seat === seat ? marked.rows : [];
  const heardLive = played.length > (boardOf(snapshot, round, seat)?.rows.length ?? 0);
  const used = result ? Math.max(...state.boards.map((each) => each.rows.length)) : rules.rows;
  const current = prompt?.round === round ? prompt.turn : 0;

  /** @param {number} turn */
  function row(turn) {
    const revealed = played[turn - 1];
    if (revealed) {
      const style = classes(markedRows.includes(turn) && "marked", heardLive && turn === played.length && "fresh");
      return playedRow(turn, revealed, style, ownMoves);
    }
    const style = classes(turn === current && "current", turn > used && "unused");
    const unplayed = ownMoves && unplayedRow(ownMoves, turn);
    if (unplayed) return line(turn, `${style} ${unplayed.style}`, unplayed.children);
    if (turn !== current || prompt?.seats.includes(seat)) return blankRow(turn, style, rules.pegs);
    return line(turn, `${style} locked`, pegs(board?.pending ?? Array(rules.pegs).fill(undefined)));
  }

  const inView = markedRows.at(-1) ?? ((ownMoves && turnOf(ownMoves.entry)) || current || played.length);
  const lines = Array.from({ length: rules.rows }, (_unused, index) => row(index + 1));
  return make("ol", { class: "rows", tabindex: 0, "data-in-view": inView, whenCreated: keepInView }, lines);
}

/** @param {number} turn @param {string} style @param {Child} children */
const line = (turn, style, children) =>
  make("li", { key: turn, class: `row ${style}` }, make("span", "number", String(turn)), children);

/** @type {(turn: number, style: string, size: number) => Stateful} */
const blankRow = memoised((turn, style, size) =>
  make("li", { class: `row ${style}`, "aria-hidden": true }, make("span", "number", String(turn)), holes(size)),
);

/**
 * Given `moves`, a tap copies a peg or the row.
 * @type {(turn: number, row: Row, style: string, moves?: Moves) => Stateful}
 */
const playedRow = memoised((turn, row, style, moves) => {
  /** @param {{target: Element}} event */
  function onclick({ target }) {
    const slot = [...(target.parentElement?.children ?? [])].indexOf(target);
    const colour = row.guess[slot];
    if (target.matches(".peg") && colour !== null) moves?.apply(copyPeg, slot, colour);
  }
  const copy = {
    class: "number flat",
    tabindex: -1,
    "aria-label": _("Copy row {row}", { row: turn }),
    title: _("Copy this row"),
  };
  return make(
    "li",
    { class: classes("row played", row.black === row.guess.length && "cracked", style), onclick },
    moves ? button(String(turn), () => moves.apply(copyRow, row.guess), copy) : make("span", "number", String(turn)),
    pegs(row.guess),
    hints(row, row.guess.length),
  );
});

/**
 * Scrolls a long board to the row that matters, as that or the board's size changes, and never the page.
 * @param {HTMLElement} list
 */
function keepInView(list) {
  function scroll() {
    const row = /** @type {HTMLElement | undefined} */ (list.children[Number(list.dataset.inView) - 1]);
    list.scrollTop = row ? row.offsetTop + row.offsetHeight - list.clientHeight : 0;
  }
  new ResizeObserver(scroll).observe(list);
  new MutationObserver(scroll).observe(list, { attributeFilter: ["data-in-view"] });
}
