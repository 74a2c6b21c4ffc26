/** What is being played, the score by round, and what a player can do besides moving. */

import { Mode } from "../game/concepts.js";
import { playedOut, roundScore } from "../game/judge.js";
import { _ } from "../game/translation.js";
import { matchTitle, nameInSeat, scoringRule, spectatorCount, termsInWords } from "../game/wording.js";
import { button, table, tableRow } from "../ui/controls.js";
import { make, refill, setAttributes } from "../ui/dom.js";
import { pegs } from "../ui/pegs.js";
import { resignButton } from "./resign.js";

/** @import {Match} from "../net/match.js" */

export class Details {
  #match;
  #hide;
  #resign;
  #about = make("div", "stack");
  #actions = make("div", "buttons");
  #scores = make("div", "stack");
  element = make("section", "card details", this.#about, this.#actions, this.#scores);

  /** @param {Match} match @param {AbortSignal} signal @param {() => void} toggleHidden */
  constructor(match, signal, toggleHidden) {
    this.#match = match;
    this.#hide = button("", toggleHidden, { title: "H" });
    this.#resign = resignButton(match, signal);
    this.#actions.append(this.#hide, this.#resign.element);
  }

  /** @param {boolean} hidden */
  update(hidden) {
    const { state } = this.#match;
    const { settings } = state;
    const facts = [
      state.rated ? _("Rated") : _("Not rated"),
      state.private && _("private"),
      state.spectators && spectatorCount(state.spectators),
    ];
    const rounds = state.boards
      .filter((board) => playedOut(settings, board))
      .map((board) =>
        tableRow(nameInSeat(state, board.breaker), board.code && pegs(board.code), String(roundScore(settings, board))),
      );
    const open = state.players.includes(null);
    refill(
      this.#about,
      make("h1", "", open ? _("Invitation") : matchTitle(state)),
      make("p", "quiet", termsInWords(settings), make("br"), facts.filter(Boolean).join(" · ")),
    );
    refill(
      this.#scores,
      settings.rounds !== null && [
        make("p", "quiet", scoringRule(settings)),
        rounds.length > 0 && table([_("Breaker"), _("Code"), _("Score")], rounds),
      ],
    );
    setAttributes(this.#actions, { hidden: state.seat === null || Boolean(state.result) });
    setAttributes(this.#hide, { hidden: open || settings.mode === Mode.SOLO });
    refill(this.#hide, hidden ? _("Show my code") : _("Hide my code"));
    this.#resign.update();
  }
}
