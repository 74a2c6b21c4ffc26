/** Stepping through a finished match, and asking for another. */

import { tables } from "../game/tables.js";
import { _, N_, translate } from "../game/translation.js";
import { latestRound, turnsOf } from "../game/view.js";
import { othersIn } from "../game/wording.js";
import { matchPath } from "../net/address.js";
import { button, link } from "../ui/controls.js";
import { make, refill, setAttributes } from "../ui/dom.js";

/** @import {Analysis} from "../game/messages.js" */
/** @import {Match} from "../net/match.js" */

/** @type {[key: string, label: string, symbol: string, steps: number][]} */
const MOVES = [
  ["Home", N_("First turn"), "«", -Infinity],
  ["ArrowLeft", N_("Previous turn"), "‹", -1],
  ["ArrowRight", N_("Next turn"), "›", 1],
  ["End", N_("Last turn"), "»", Infinity],
];

export class Replay {
  /** @type {Analysis | null} */
  analysis = null;
  analysing = false;
  #changed;
  /** How many steps before the end. */
  #back = 0;
  #label = make("span", { class: "step", "aria-live": "polite" });
  #buttons = MOVES.map(([, label, symbol, steps]) =>
    button(symbol, () => this.#step(steps), {
      "aria-label": translate(label),
      title: translate(label),
      "data-repeatable": true,
    }),
  );
  #stepper = make("div", "buttons stepper", this.#buttons.slice(0, 2), this.#label, this.#buttons.slice(2));
  // Each of these keeps its place and its meaning, so that the focus never comes to rest on another.
  #offer = make("div", "offer");
  #analyseButton = button(_("Analyse"), () => this.#showAnalysis());
  #next = make("div", "buttons next", this.#offer, this.#analyseButton, link("./", "button", _("Lobby")));
  element = make("section", { class: "dock replay", "aria-label": _("Replay") }, this.#stepper, this.#next);

  /** @param {Match} match @param {() => void} changed */
  constructor(match, changed) {
    this.match = match;
    this.#changed = changed;
  }

  get #steps() {
    const { state } = this.match;
    const rounds = Array.from({ length: latestRound(state) }, (_unused, index) => index + 1);
    return rounds.flatMap((round) =>
      Array.from({ length: turnsOf(state, round) + 1 }, (_unused, turn) => ({ round, turn })),
    );
  }

  /** What the boards are to show, once the match is over. */
  get position() {
    const { state } = this.match;
    if (!state.result) return null;
    const { round, turn } = this.#steps[this.#steps.length - 1 - this.#back];
    const boards = this.analysis?.boards.filter((board) => board.round === round) ?? [];
    const all = tables.variants[state.settings.variant]?.codes;
    return { round, turn, codes: new Map(boards.map(({ breaker, rows }) => [breaker, rows[turn - 1]?.after ?? all])) };
  }

  update() {
    const { state } = this.match;
    const { position } = this;
    setAttributes(this.element, { hidden: !position });
    if (!position) return;
    const played = state.boards.some((board) => board.rows.length);
    const place = { round: position.round, turn: position.turn, turns: turnsOf(state, position.round) };
    setAttributes(this.#stepper, { hidden: !played });
    refill(
      this.#label,
      state.settings.rounds ? _("Round {round}, turn {turn} of {turns}", place) : _("Turn {turn} of {turns}", place),
    );
    for (const [index, each] of this.#buttons.entries()) {
      setAttributes(each, { "aria-disabled": this.#back === (index < 2 ? this.#steps.length - 1 : 0) });
    }
    setAttributes(this.#analyseButton, { hidden: !played, "aria-busy": this.analysing });
    refill(this.#offer, this.#rematch());
  }

  /** @param {string} key */
  press(key) {
    const move = MOVES.find(([each]) => each === key);
    if (move) this.#step(move[3]);
    return Boolean(move);
  }

  /** @param {number} round @param {number} turn */
  jump(round, turn) {
    this.#back = this.#steps.reverse().findIndex((step) => step.round === round && step.turn === turn);
    this.#changed();
  }

  /** @param {number} steps */
  #step(steps) {
    this.#back = Math.min(Math.max(this.#back - steps, 0), this.#steps.length - 1);
    this.#changed();
    if (this.#back) this.#analyse();
  }

  async #showAnalysis() {
    await this.#analyse();
    document.querySelector(".study")?.scrollIntoView({ block: "nearest" });
  }

  async #analyse() {
    if (this.analysis || this.analysing) return;
    this.analysing = true;
    this.#changed();
    try {
      this.analysis = (await this.match.client.request("analyse", { match: this.match.id })).analysis;
    } finally {
      this.analysing = false;
      this.#changed();
    }
  }

  #rematch() {
    const { state } = this.match;
    const { offers, next } = state.rematch;
    if (next) return link(matchPath(next), "button primary", _("Go to the rematch"));
    if (state.players.includes(null)) return null;
    if (state.seat === null) {
      return (
        offers.length > 0 && make("span", "quiet", _("{name} offers a rematch.", { name: othersIn(state, offers) }))
      );
    }
    const offered = offers.includes(state.seat);
    const ask = () => this.match.ask("rematch", { withdraw: offered });
    if (offered) return button(_("Withdraw offer"), ask, { "data-key": "rematch" });
    const verb = offers.length ? _("Accept rematch") : state.players.length > 1 ? _("Rematch") : _("Play again");
    return button(verb, ask, { class: offers.length ? "primary calling" : "primary", "data-key": "rematch" });
  }
}
