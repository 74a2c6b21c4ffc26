/** What is being played, the score by round, and what a player can do besides moving. */

import { playedOut, roundScore } from "../game/judge.js";
import { count, name, scoringRule, terms, title } from "../game/wording.js";
import { button, table, tableRow } from "../parts/controls.js";
import { h, refill, set } from "../parts/dom.js";
import { pegs } from "../parts/pegs.js";
import { leaving } from "./leaving.js";

/** @import {Match} from "../net/match.js" */

export class Details {
  #match;
  #hide;
  #leave;
  #about = h("div", "stack");
  #actions = h("div", "buttons");
  #scores = h("div", "stack");
  element = h("section", "card details", this.#about, this.#actions, this.#scores);

  /** @param {Match} match @param {AbortSignal} signal @param {() => void} toggleHidden */
  constructor(match, signal, toggleHidden) {
    this.#match = match;
    this.#hide = button("", toggleHidden, { title: "H" });
    this.#leave = leaving(match, signal);
    this.#actions.append(this.#hide, this.#leave.element);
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
      .filter((board) => playedOut(settings, board))
      .map((board) =>
        tableRow(name(state, board.breaker), board.code && pegs(board.code), String(roundScore(settings, board))),
      );
    const open = state.players.includes(null);
    refill(
      this.#about,
      h("h1", "", open ? "Invitation" : title(state)),
      h("p", "quiet", terms(settings), h("br"), facts.filter(Boolean).join(" · ")),
    );
    refill(
      this.#scores,
      settings.rounds !== null && [
        h("p", "quiet", scoringRule(settings)),
        rounds.length > 0 && table(["Breaker", "Code", "Score"], rounds),
      ],
    );
    set(this.#actions, { hidden: state.seat === null || Boolean(state.result) });
    set(this.#hide, { hidden: open || settings.mode === "solo" });
    refill(this.#hide, hidden ? "Show my code" : "Hide my code");
    this.#leave.update();
  }
}
