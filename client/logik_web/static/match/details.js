/** What is being played, the score by round, and what a player can do besides moving. */

import { Mode } from "../game/concepts.js";
import { playedOut, roundScore } from "../game/judge.js";
import { _, N_, translateAround } from "../game/translation.js";
import {
  joined,
  nameInSeat,
  ratedOrNot,
  scoringRule,
  spectatorCount,
  termsInWords,
  withInvited,
} from "../game/wording.js";
import { button, table, tableRow } from "../ui/old-controls.js";
import { make, refill, setAttributes } from "../ui/old-dom.js";
import { pegs } from "../ui/pegs.js";
import { playerLink } from "../ui/player-link.js";
import { resignButton } from "./resign.js";

/** @import {State} from "../game/messages.js" */
/** @import {Match} from "../net/match.js" */

/** Names lead to profiles, except for a player in a running match, whom a stray tap would take out of it. @param {State} state */
function title(state) {
  const seated = withInvited(state);
  if (seated.players.includes(null)) return _("Invitation");
  const playing = state.seat !== null && state.prompt !== null;
  const [white, black] = seated.players.map((player, seat) =>
    playing ? nameInSeat(seated, seat) : playerLink(player, nameInSeat(seated, seat)),
  );
  if (!black) return translateAround(N_("{name}, solo"), { name: white });
  return translateAround(N_("{white} v {black}"), { white, black });
}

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
      ratedOrNot(state.rated),
      state.coached && _("coached"),
      state.private && _("private"),
      !state.invited && state.spectators && spectatorCount(state.spectators),
    ];
    const rounds = state.boards
      .filter((board) => playedOut(settings, board))
      .map((board) =>
        tableRow(nameInSeat(state, board.breaker), board.code && pegs(board.code), String(roundScore(settings, board))),
      );
    const open = state.players.includes(null);
    refill(
      this.#about,
      make("h1", "", title(state)),
      make("p", "quiet", termsInWords(settings), make("br"), joined(" · ", ...facts)),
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
