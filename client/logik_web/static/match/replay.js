/** Stepping through a finished match, and asking for another. */

import { Mode, Outcome } from "../game/concepts.js";
import { JUDGED } from "../game/judge.js";
import { tables } from "../game/tables.js";
import { _, N_, translate } from "../game/translation.js";
import { hasRows, latestRound, turnsOf } from "../game/view.js";
import { screenStorage } from "../net/storage.js";
import { button, link } from "../ui/old-controls.js";
import { make, refill, setAttributes } from "../ui/old-dom.js";
import { AnalysisRequest } from "./analysis/request.js";
import { RematchOffer } from "./rematch.js";

/** @import {State} from "../game/messages.js" */
/** @import {Match} from "../net/match.js" */
/** @import {Marked} from "./board.js" */

/** @type {[key: string, label: string, symbol: string, steps: number][]} */
const MOVES = [
  ["Home", N_("First turn"), "«", -Infinity],
  ["ArrowLeft", N_("Previous turn"), "‹", -1],
  ["ArrowRight", N_("Next turn"), "›", 1],
  ["End", N_("Last turn"), "»", Infinity],
];

export class Replay {
  /** Told when the table of the analysis is asked for. */
  onanalyse = () => {};
  #changed;
  /** How many steps before the end. It is kept for when the screen is drawn anew, as in another language. */
  #back;
  /** @type {Marked | undefined} */
  #marked;
  #label = make("span", { class: "step", "aria-live": "polite" });
  #buttons = MOVES.map(([, label, symbol, steps]) =>
    button(symbol, () => this.#step(steps), {
      "aria-label": translate(label),
      title: translate(label),
      "data-repeatable": true,
    }),
  );
  #stepper = make("div", "buttons stepper", this.#buttons.slice(0, 2), this.#label, this.#buttons.slice(2));
  #rematch;
  #analyseButton = button(_("Analyse"), () => this.onanalyse());
  #next = make("div", "buttons next", this.#analyseButton, link("./", "button", _("Lobby")));
  element = make("section", { class: "dock replay", "aria-label": _("Replay") }, this.#stepper, this.#next);

  /** @param {Match} match @param {() => void} changed */
  constructor(match, changed) {
    this.match = match;
    this.#changed = changed;
    this.#back = Math.min(screenStorage.get("steps back", 0), this.#steps.length - 1);
    this.analysis = new AnalysisRequest(match, changed);
    this.#rematch = new RematchOffer(match);
    this.#next.prepend(this.#rematch.element);
    this.element.append(this.#rematch.line);
  }

  get #steps() {
    const { state } = this.match;
    const rounds = Array.from({ length: latestRound(state) }, (_unused, index) => index + 1);
    const turns = rounds.flatMap((round) =>
      Array.from({ length: turnsOf(state, round) + 1 }, (_unused, turn) => ({ round, turn, isResult: false })),
    );
    return resultIsAStep(state) ? [...turns, { ...turns[turns.length - 1], isResult: true }] : turns;
  }

  /** What the boards are to show, once the match is over. */
  get position() {
    const { state } = this.match;
    if (!state.result) return null;
    const step = this.#steps.length - 1 - this.#back;
    const { round, turn, isResult } = this.#steps[step];
    const boards = this.analysis.answer?.boards.filter((board) => board.round === round) ?? [];
    const all = tables.variants[state.settings.variant]?.codes;
    const codes = new Map(boards.map(({ breaker, rows }) => [breaker, rows[turn - 1]?.after ?? all]));
    return { step, round, turn, isResult, codes, marked: this.#marked };
  }

  /** @param {HTMLElement | null} [wayOn] what to offer in place of a rematch */
  update(wayOn) {
    const { state } = this.match;
    const { position } = this;
    setAttributes(this.element, { hidden: !position });
    if (!position) return;
    const played = this.analysis.possible;
    const place = { round: position.round, turn: position.turn, turns: turnsOf(state, position.round) };
    setAttributes(this.#stepper, { hidden: !played });
    const turn = state.settings.rounds
      ? _("Round {round}, turn {turn} of {turns}", place)
      : _("Turn {turn} of {turns}", place);
    refill(this.#label, position.isResult ? _("Result") : turn);
    for (const [index, each] of this.#buttons.entries()) {
      setAttributes(each, { "aria-disabled": this.#back === (index < 2 ? this.#steps.length - 1 : 0) });
    }
    setAttributes(this.#analyseButton, { hidden: !played });
    this.#rematch.update(wayOn);
  }

  /** @param {string} key */
  press(key) {
    const move = MOVES.find(([each]) => each === key);
    if (move) this.#step(move[3]);
    return Boolean(move);
  }

  /** @param {number} round @param {number} turn @param {number} seat whose row of that turn is to be marked */
  jump(round, turn, seat) {
    const step = this.#steps.findIndex((each) => each.round === round && each.turn === turn);
    this.show(step, { seat, rows: [turn] });
  }

  /** @param {number} step from the start @param {Marked} [marked] */
  show(step, marked) {
    this.#moveTo(this.#steps.length - 1 - step, marked);
  }

  /** @param {number} steps */
  #step(steps) {
    this.#moveTo(this.#back - steps);
    if (this.#back) this.analysis.askOnce();
  }

  /** @param {number} wanted steps before the end @param {Marked} [marked] */
  #moveTo(wanted, marked) {
    const back = Math.min(Math.max(wanted, 0), this.#steps.length - 1);
    // Browsers ration writes to the history, and a key that is held at either end would use them up.
    if (back !== this.#back) screenStorage.set("steps back", back);
    this.#back = back;
    this.#marked = marked;
    this.#changed();
  }
}

/** Whether a duel has a result that its last row did not bring, as after a resignation. @param {State} state */
function resultIsAStep(state) {
  const { result, settings } = state;
  if (!result || JUDGED.includes(result.reason) || result.outcome === Outcome.ABORTED) return false;
  return settings.mode === Mode.DUEL && hasRows(state);
}
