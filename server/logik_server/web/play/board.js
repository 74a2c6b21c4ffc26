/** One breaker's board: who they are, their clock, the code that they are after, and their rows. */

import { boardOf, isAway } from "../game/view.js";
import { count, duration, SEAT_NAMES, whose } from "../game/wording.js";
import { button } from "../parts/controls.js";
import { classes, h, refill, set } from "../parts/dom.js";
import { nameplate } from "../parts/names.js";
import { hints, pegs } from "../parts/pegs.js";

/** @import {Board, Peg} from "../game/messages.js" */
/** @import {Match} from "../net/match.js" */
/** @import {Editor} from "./editor.js" */
/** @typedef {{round: number, turn: number, hidden: boolean, codes: Map<number, number>}} Shown */

const HURRY_SECONDS = 15;

export class BoardView {
  #match;
  #seat;
  #editor;
  #who = h("div", "who");
  #clock = h("span", { class: "clock", role: "timer" });
  #code = h("div", "code");
  #list = h("ol", { class: "rows", "data-repeatable": true });
  #left = h("p", "codes-left");
  #lines;
  /** @type {HTMLElement | undefined} */
  #current;
  element = h("section", "board", h("div", "head", this.#who, this.#clock), this.#code, this.#list, this.#left);

  /** @param {Match} match @param {number} seat @param {Editor} [editor] */
  constructor(match, seat, editor) {
    this.#match = match;
    this.#seat = seat;
    this.#editor = editor;
    this.#lines = Array.from({ length: match.state.rules.rows }, () => h("li", "row"));
    this.#list.append(...this.#lines);
    this.#list.addEventListener("click", (event) => this.#click(event));
    new ResizeObserver(() => this.#scroll()).observe(this.#list);
  }

  /** @param {Shown} shown */
  update(shown) {
    const { state } = this.#match;
    const seat = this.#seat;
    const board = boardOf(state, shown.round, seat);
    const player = state.players[seat];
    const away = isAway(state, seat);
    const role = [state.players.length > 1 && SEAT_NAMES[seat], seat === state.seat && "you", away && "away"];
    set(this.element, { "aria-label": `${whose(state, seat)} guesses`, "data-own": seat === state.seat });
    refill(
      this.#who,
      nameplate(player),
      h("small", classes("presence", away && "away", state.result && "over"), role.filter(Boolean).join(" · ")),
    );
    this.#drawCode(board, shown);
    this.#drawRows(board, shown);
    const codes = shown.codes.get(seat);
    this.#left.textContent = codes === undefined ? "" : `${count(codes, "code")} left`;
    this.tick();
  }

  /** In an alternating match the one board has the clock of whoever is to move. */
  tick() {
    const { state, secondsLeft, client } = this.#match;
    const running = state.settings.mode !== "duel" || state.prompt?.seats.includes(this.#seat);
    // With no connection there is no telling: a clock stands still if the server is down, and runs on if not.
    const left = running && client.connected && secondsLeft !== null ? Math.ceil(secondsLeft) : null;
    const text = left === null ? (state.prompt && !running ? "✓ ready" : "") : clockFace(left);
    if (this.#clock.textContent !== text) this.#clock.textContent = text;
    this.#clock.className = classes(
      "clock",
      left !== null && "running",
      left !== null && left <= HURRY_SECONDS && "hurry",
    );
  }

  /** @param {Board | undefined} board @param {Shown} shown */
  #drawCode(board, { hidden, round }) {
    const { state, due } = this.#match;
    const maker = state.settings.mode === "solo" ? null : 1 - this.#seat;
    const drafted =
      due?.round === round && due.turn === 0 && maker === state.seat ? this.#editor?.draft.pegs : undefined;
    const code = board ? board.code : (drafted ?? this.#all(null));
    const concealed = hidden && !board?.salt;
    const row = code?.map((peg) => (concealed && (board || peg !== null) ? undefined : peg)) ?? this.#all(undefined);
    refill(
      this.#code,
      h("small", "", `${whose(state, maker)} code`),
      h("div", "row", h("span", "number"), pegs(row), hints(undefined, row.length)),
    );
  }

  /** @param {Board | undefined} board @param {Shown} shown */
  #drawRows(board, { round, turn }) {
    const { state, due } = this.#match;
    const rows = board?.rows.slice(0, turn) ?? [];
    const playing = state.prompt?.round === round && state.prompt.turn > 0;
    const own = this.#seat === state.seat;
    const locked = playing && (own ? !due : !state.prompt?.seats.includes(this.#seat));
    const unrevealed = board?.pending ?? (locked ? this.#all(undefined) : own ? this.#editor?.draft.pegs : undefined);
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
          "aria-label": `Copy row ${label}`,
          title: "Copy this row",
        });
      set(line, {
        class: classes("row", row && "played", current && "current", current && locked && "locked"),
        "aria-hidden": !row && !current,
      });
      refill(
        line,
        copy || h("span", "number", label),
        pegs(row?.guess ?? ((current && unrevealed) || this.#all(null))),
        hints(row, state.rules.pegs),
      );
    }
    const current = this.#lines[Math.max(playing ? rows.length : rows.length - 1, 0)];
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
    const { state, due } = this.#match;
    if (!peg?.parentElement || !due) return;
    const slot = [...peg.parentElement.children].indexOf(peg);
    const index = this.#lines.findIndex((line) => line.contains(peg));
    const colour = boardOf(state, due.round, this.#seat)?.rows[index]?.guess[slot];
    if (typeof colour === "number") this.#editor?.copyPeg(slot, colour);
    else if (this.#seat === state.seat && index === due.turn - 1) this.#editor?.clickSlot(slot, event);
  }

  /** @param {null | undefined} peg @returns {(Peg | undefined)[]} */
  #all(peg) {
    return Array(this.#match.state.rules.pegs).fill(peg);
  }
}

/** @param {number} seconds */
const clockFace = (seconds) =>
  seconds >= 3600 ? duration(seconds) : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
