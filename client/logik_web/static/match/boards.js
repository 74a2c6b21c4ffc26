/** The boards of one round. A player's own guesses are on the right; a spectator has White's on the left. */

import { breakers } from "../game/judge.js";
import { latestRound } from "../game/view.js";
import { every, TICK_MS } from "../net/timing.js";
import { fill, make, setAttributes } from "../ui/old-dom.js";
import { BoardView } from "./board.js";
import { HintsInWords } from "./hints-in-words.js";

/** @import {Match} from "../net/match.js" */
/** @import {Shown} from "./board.js" */
/** @import {Editor} from "./editor/editor.js" */

export class Boards {
  #halves = make("div", "halves");
  element = make("div", "boards", this.#halves);
  #hints = new HintsInWords();
  #match;
  #views;
  #order = "";

  /** @param {Match} match @param {AbortSignal} signal @param {Editor} [editor] */
  constructor(match, signal, editor) {
    this.#match = match;
    this.element.append(this.#hints.element);
    this.#views = match.state.players.map((_player, seat) => new BoardView(match, seat, editor));
    const { pegs, rows } = match.state.rules;
    setAttributes(this.element, {
      "--pegs": pegs,
      "--rows": rows,
      "data-wide": pegs > 5,
      "data-mode": match.state.settings.mode,
    });
    every(TICK_MS, signal, () => {
      for (const view of this.#views) view.tick();
    });
  }

  /** @param {Partial<Shown>} shown by default, the match as it stands */
  update(shown = {}) {
    const { state, codesLeft } = this.#match;
    const { round = latestRound(state), turn = Infinity, hidden = false, codes = codesLeft, marked } = shown;
    const seats = breakers(state.settings, round);
    if (state.seat === 0) seats.reverse();
    if (this.#order !== String(seats))
      fill(
        this.#halves,
        seats.map((seat) => this.#views[seat].element),
      );
    this.#order = String(seats);
    for (const seat of seats) this.#views[seat].update({ round, turn, hidden, codes, marked });
    this.#hints.update(state, round, turn);
  }
}
