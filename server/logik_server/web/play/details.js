/** What is being played, the score by round, and what a player can do besides moving. */

import { playedOut, roundScore } from "../game/judge.js";
import { isAway } from "../game/view.js";
import { count, name, terms, title } from "../game/wording.js";
import { button, table, tableRow } from "../parts/controls.js";
import { confirmed } from "../parts/dialogs.js";
import { h, refill } from "../parts/dom.js";
import { pegs } from "../parts/pegs.js";

/** @import {Match} from "../net/match.js" */

export class Details {
  element = h("section", "card details");
  #match;
  #toggleHidden;

  /** @param {Match} match @param {() => void} toggleHidden */
  constructor(match, toggleHidden) {
    this.#match = match;
    this.#toggleHidden = toggleHidden;
  }

  /** @param {boolean} hidden */
  update(hidden) {
    const { state } = this.#match;
    const { settings } = state;
    const facts = [
      state.rated ? "Rated" : "Not rated",
      state.private && "private",
      state.spectators && count(state.spectators, "spectator"),
    ];
    const rounds = state.boards
      .filter((board) => settings.rounds && playedOut(settings, board))
      .map((board) =>
        tableRow(name(state, board.breaker), board.code && pegs(board.code), String(roundScore(settings, board))),
      );
    // An alternating round has one board, which shows only its breaker.
    const away = [...state.players.keys()].filter((seat) => settings.rounds && isAway(state, seat));
    const open = state.players.includes(null);
    refill(
      this.element,
      h("h1", "", open ? "Invitation" : title(state)),
      h("p", "quiet", terms(settings), h("br"), facts.filter(Boolean).join(" · ")),
      away.map((seat) => h("p", "presence away", `${name(state, seat)} is away.`)),
      rounds.length > 0 && table(["Breaker", "Code", "Rows"], rounds),
      state.seat !== null &&
        !state.result &&
        h(
          "div",
          "buttons",
          !open &&
            settings.mode !== "solo" &&
            button(hidden ? "Show my code" : "Hide my code", this.#toggleHidden, { title: "H" }),
          button(this.#leaving().verb, () => this.#resign()),
        ),
    );
  }

  #leaving() {
    const { players, boards } = this.#match.state;
    if (players.includes(null))
      return { verb: "Withdraw", what: "the invitation", effect: "Its link will seat nobody." };
    if (boards.some((board) => board.rows.length))
      return { verb: "Resign", what: "the match", effect: "It counts as a loss." };
    return {
      verb: "Resign",
      what: "the match",
      effect: "Until the first rows are revealed, this aborts it and nobody loses.",
    };
  }

  async #resign() {
    const { verb, what, effect } = this.#leaving();
    if (await confirmed(`${verb} ${what}?`, effect, verb)) await this.#match.ask("resign");
  }
}
