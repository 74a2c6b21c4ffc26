/** Stepping through a finished match. */

import { Mode, Outcome } from "../game/concepts.js";
import { JUDGED } from "../game/judge.js";
import { hasRows, latestRound, turnsOf } from "../game/view.js";

/** @import {Marked} from "./board.js" */

/** @type {Record<string, number>} */
const STEPS = { Home: -Infinity, ArrowLeft: -1, ArrowRight: 1, End: Infinity };

export class Replay {
  /** Whoever sees a match end sees its last row, and the story's is only marked until they ask for the analysis. */
  opensAtStory;
  #match;
  #namedRow;
  /** How many steps before the end, once the viewer has taken one. @type {number | null} */
  #back = null;
  /** @type {Marked | undefined} */
  #marked;

  /** @param {{state: State}} match @param {() => Remark | undefined} namedRow the story's, once it has come */
  constructor(match, namedRow) {
    this.#match = match;
    this.#namedRow = namedRow;
    this.opensAtStory = match.state.result !== null;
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
    const last = steps.length - 1;
    const named = this.#back === null && this.#namedRow();
    const step = named && this.opensAtStory ? this.#stepOf(named.round, named.turn) : last - (this.#back ?? 0);
    const marked = named && named.round === steps[step].round ? { seat: named.seat, rows: [named.turn] } : this.#marked;
    return { ...steps[step], step, isLast: step === last, marked };
  }

  /** @param {number} round @param {number} turn */
  #stepOf(round, turn) {
    return Math.max(
      this.#steps.findIndex((each) => each.round === round && each.turn === turn),
      0,
    );
  }

  /** Says whether the key means anything here. @param {string} key */
  press(key) {
    if (key in STEPS) this.show(this.position.step + STEPS[key]);
    return key in STEPS;
  }

  /** @param {number} round @param {number} turn @param {number} seat whose row of that turn is to be marked */
  jump(round, turn, seat) {
    this.show(this.#stepOf(round, turn), { seat, rows: [turn] });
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
