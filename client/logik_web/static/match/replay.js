/** Stepping through a finished match. */

import { Mode, Outcome } from "../game/concepts.js";
import { JUDGED } from "../game/judge.js";
import { hasRows, latestRound, turnsOf } from "../game/view.js";

/** @import {State} from "../game/messages.js" */
/** @import {Marked} from "./board.js" */

/** @type {Record<string, number>} */
const STEPS = { Home: -Infinity, ArrowLeft: -1, ArrowRight: 1, End: Infinity };

export class Replay {
  #match;
  /** How many steps before the end. */
  #back = 0;
  /** @type {Marked | undefined} */
  #marked;

  /** @param {{state: State}} match */
  constructor(match) {
    this.#match = match;
  }

  get #steps() {
    const { state } = this.#match;
    const rounds = Array.from({ length: latestRound(state) }, (_unused, index) => index + 1);
    const turns = rounds.flatMap((round) =>
      Array.from({ length: turnsOf(state, round) + 1 }, (_unused, turn) => ({ round, turn, isResult: false })),
    );
    return resultIsAStep(state) ? [...turns, { ...turns[turns.length - 1], isResult: true }] : turns;
  }

  get position() {
    const steps = this.#steps;
    const step = steps.length - 1 - this.#back;
    return { ...steps[step], step, isLast: this.#back === 0, marked: this.#marked };
  }

  /** Says whether the key means anything here. @param {string} key */
  press(key) {
    if (key in STEPS) this.show(this.position.step + STEPS[key]);
    return key in STEPS;
  }

  /** @param {number} round @param {number} turn @param {number} seat whose row of that turn is to be marked */
  jump(round, turn, seat) {
    const step = this.#steps.findIndex((each) => each.round === round && each.turn === turn);
    this.show(step, { seat, rows: [turn] });
  }

  /** @param {number} step from the start @param {Marked} [marked] */
  show(step, marked) {
    const last = this.#steps.length - 1;
    this.#back = last - Math.min(Math.max(step, 0), last);
    this.#marked = marked;
  }
}

/** Whether a duel has a result that its last row did not bring, as after a resignation. @param {State} state */
function resultIsAStep(state) {
  const { result, settings } = state;
  if (!result || JUDGED.includes(result.reason) || result.outcome === Outcome.ABORTED) return false;
  return settings.mode === Mode.DUEL && hasRows(state);
}
