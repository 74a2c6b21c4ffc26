/** One breaker's board: the code that they are after and then their rows, each under the name of its owner. */

import { Mode } from "../game/concepts.js";
import { _, ngettext } from "../game/translation.js";
import { boardOf } from "../game/view.js";
import { button } from "../ui/old-controls.js";
import { classes, make, refill, setAttributes } from "../ui/old-dom.js";
import { hints, pegs } from "../ui/pegs.js";
import { animate } from "./animations.js";
import { caption, Heading } from "./heading.js";

/** @import {Board, Peg} from "../game/messages.js" */
/** @import {Match} from "../net/match.js" */
/** @import {Editor} from "./editor/editor.js" */

/** Rows that the coach or the story points at, by their numbers. @typedef {{seat: number | null, rows: number[]}} Marked */
/** @typedef {{round: number, turn: number, hidden: boolean, codes: Map<number, number>, marked?: Marked}} Shown */

export class BoardView {
  #match;
  #seat;
  #editor;
  #headings;
  #codeTitle = make("div", "code-title");
  #code = make("div", "row");
  #list = make("ol", { class: "rows", "data-repeatable": true, tabindex: 0 });
  #left = make("p", "codes-left");
  #lines;
  #round = 1;
  /** @type {HTMLElement | undefined} */
  #current;
  element = make("section", "board", make("div", "code", this.#codeTitle, this.#code));

  /** @param {Match} match @param {number} seat @param {Editor} [editor] */
  constructor(match, seat, editor) {
    this.#match = match;
    this.#seat = seat;
    this.#editor = editor;
    const breaker = new Heading(match, seat, "guesses");
    // An alternating round has one board, so its maker and their clock have no other place.
    const maker = match.state.settings.mode === Mode.ALTERNATING ? new Heading(match, 1 - seat, "code") : null;
    this.#headings = maker ? [maker, breaker] : [breaker];
    if (maker) this.#codeTitle.replaceWith(maker.element);
    this.element.append(breaker.element, this.#list, this.#left);
    this.#lines = Array.from({ length: match.state.rules.rows }, () => make("li", "row"));
    this.#list.append(...this.#lines);
    this.#list.addEventListener("click", (event) => this.#click(event));
    new ResizeObserver(() => this.#scroll()).observe(this.#list);
  }

  /** @param {Shown} shown */
  update(shown) {
    const { state } = this.#match;
    const seat = this.#seat;
    this.#round = shown.round;
    const board = boardOf(state, shown.round, seat);
    setAttributes(this.element, {
      "aria-label": caption(state, seat, "guesses").textContent,
      "data-own": seat === state.seat,
    });
    for (const heading of this.#headings) heading.update();
    this.#drawCode(board, shown);
    this.#drawRows(board, shown);
    this.#noticeNews(board);
    const codes = shown.codes.get(seat);
    // Whoever may be given a count has its line all along, so that the board keeps its size.
    setAttributes(this.#left, { hidden: state.seat !== null && !state.result });
    this.#left.textContent = codes === undefined ? "" : ngettext("{count} code left", "{count} codes left", codes);
  }

  tick() {
    for (const heading of this.#headings) heading.tick();
  }

  /** @param {Board | undefined} board */
  #noticeNews(board) {
    const event = this.#match.happening;
    if (!board || !event || !("round" in event) || event.round !== board.round) return;
    if (event.type === "revealed") animate(this.#lines[board.rows.length - 1]);
    if (event.type === "code_opened" && event.maker === board.maker) animate(this.#code);
  }

  /** @param {Board | undefined} board @param {Shown} shown */
  #drawCode(board, { hidden, round }) {
    const { state, due } = this.#match;
    const maker = state.settings.mode === Mode.SOLO ? null : 1 - this.#seat;
    const drafted =
      due?.round === round && due.turn === 0 && maker === state.seat ? this.#editor?.pegsFor(due) : undefined;
    const code = board ? board.code : (drafted ?? this.#all(null));
    const concealed = hidden && !board?.salt;
    const row = code?.map((peg) => (concealed && (board || peg !== null) ? undefined : peg)) ?? this.#all(undefined);
    refill(this.#codeTitle, caption(state, maker, "code"));
    refill(this.#code, make("span", "number"), pegs(row), hints(undefined, row.length));
  }

  /** @param {Board | undefined} board @param {Shown} shown */
  #drawRows(board, { round, turn, marked }) {
    const { state, due } = this.#match;
    const rows = board?.rows.slice(0, turn) ?? [];
    const playing = state.prompt?.round === round && state.prompt.turn > 0;
    const own = this.#seat === state.seat;
    const locked = playing && (own ? !due : !state.prompt?.seats.includes(this.#seat));
    const drafted = own && due ? this.#editor?.pegsFor(due) : undefined;
    const unrevealed = board?.pending ?? (locked ? this.#all(undefined) : drafted);
    const markedRows = marked?.seat === this.#seat ? marked.rows : [];
    const used = state.result ? Math.max(...state.boards.map((each) => each.rows.length)) : Infinity;
    for (const [index, line] of this.#lines.entries()) {
      const row = rows[index];
      const current = playing && !row && index + 1 === state.prompt?.turn;
      const label = String(index + 1);
      const copy =
        row &&
        own &&
        !state.result &&
        button(label, () => this.#editor?.copyRow(row.guess), {
          class: "number",
          tabindex: -1,
          "aria-label": _("Copy row {row}", { row: index + 1 }),
          title: _("Copy this row"),
        });
      setAttributes(line, {
        class: classes(
          "row",
          row && "played",
          row?.black === state.rules.pegs && "cracked",
          current && "current",
          current && locked && "locked",
          row && markedRows.includes(index + 1) && "marked",
          index >= used && "unused",
        ),
        "aria-hidden": !row && !current,
      });
      refill(
        line,
        copy || make("span", "number", label),
        pegs(row?.guess ?? ((current && unrevealed) || this.#all(null))),
        hints(row, state.rules.pegs),
      );
    }
    const latest = Math.max(playing ? rows.length : rows.length - 1, 0);
    const current = this.#lines[(markedRows.at(-1) ?? 0) - 1] ?? this.#lines[latest];
    if (current === this.#current) return;
    this.#current = current;
    this.#scroll();
  }

  /** Keeps the current row in view without moving the page. */
  #scroll() {
    if (this.#current)
      this.#list.scrollTop = this.#current.offsetTop + 1.5 * this.#current.offsetHeight - this.#list.clientHeight;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const peg = /** @type {Element} */ (event.target).closest(".peg");
    const { state } = this.#match;
    if (!peg?.parentElement || !this.#editor?.move) return;
    const slot = [...peg.parentElement.children].indexOf(peg);
    const index = this.#lines.findIndex((line) => line.contains(peg));
    const colour = boardOf(state, this.#round, this.#seat)?.rows[index]?.guess[slot];
    if (typeof colour === "number") this.#editor.copyPeg(slot, colour);
    else if (peg.closest(".current") && this.#seat === state.seat && this.#editor.ready)
      this.#editor.clickSlot(slot, event);
  }

  /** @param {null | undefined} peg @returns {(Peg | undefined)[]} */
  #all(peg) {
    return Array(this.#match.state.rules.pegs).fill(peg);
  }
}
