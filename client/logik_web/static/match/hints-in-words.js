/** What stands under the boards: the key to the two hints or, for whoever asks, the latest hint in words. */

import { explain } from "../game/lesson.js";
import { _ } from "../game/translation.js";
import { boardOf } from "../game/view.js";
import { hintInWords, nameInSeat } from "../game/wording.js";
import { tabStorage } from "../net/storage.js";
import { button } from "../ui/old-controls.js";
import { make, refill, setAttributes } from "../ui/old-dom.js";
import { legend } from "../ui/pegs.js";

/** @import {Board, State} from "../game/messages.js" */

/** `Your row 2: 1 black, 1 white.` @param {State} state @param {Board} board @param {number} turn */
export function rowInWords(state, { breaker, rows }, turn) {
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

export class HintsInWords {
  #open = tabStorage.get("hints in words", false);
  #legend = make("div", "", legend());
  #words = make("div", { class: "reading", "aria-live": "polite" });
  #toggle = button(_("In words"), (event) => this.#flip(event), { title: _("Read the latest hint in words") });
  element = make("div", "key-to-hints", this.#legend, this.#words, this.#toggle);

  /** @param {State} state @param {number} round @param {number} turn */
  update(state, round, turn) {
    const read = latestHints(state, round, turn);
    refill(this.#words, read.length > 0 ? read : make("p", "quiet", _("There is no hint yet.")));
    this.#draw();
  }

  /** @param {MouseEvent} event */
  #flip({ detail }) {
    this.#open = !this.#open;
    tabStorage.set("hints in words", this.#open);
    this.#draw();
    // After a click, Enter is meant for the row.
    if (detail) this.#toggle.blur();
  }

  #draw() {
    setAttributes(this.#legend, { hidden: this.#open });
    setAttributes(this.#words, { hidden: !this.#open });
    setAttributes(this.#toggle, { "aria-pressed": this.#open });
  }
}
