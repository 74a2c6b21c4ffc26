/**
 * Resigning, or withdrawing an invitation. What that costs changes as the match goes on, and an answer holds only
 * for the cost that was named.
 */

import { N_, translate } from "../game/translation.js";
import { hasRows } from "../game/view.js";
import { confirmed, toast } from "../ui/dialogs.js";

/** @import {Match} from "../net/match.js" */

/** `before` has the server refuse an answer that the change overtakes on its way. */
const UNTIL_START = {
  verb: N_("Withdraw"),
  before: "start",
  overtaken: N_("Somebody has taken the seat, so the invitation was not withdrawn."),
};
const RESIGNING = { verb: N_("Resign"), question: N_("Resign the match?"), before: undefined, overtaken: "" };
const UNTIL_REVEAL = {
  ...RESIGNING,
  before: "reveal",
  overtaken: N_("The first rows are revealed, so resigning now is a loss. The match goes on."),
};

const WAYS = {
  withdraw: { ...UNTIL_START, question: N_("Withdraw the invitation?"), cost: N_("Its link will seat nobody.") },
  withdrawChallenge: {
    ...UNTIL_START,
    question: N_("Withdraw the challenge?"),
    cost: N_("It leaves the other player's inbox."),
  },
  abort: { ...UNTIL_REVEAL, cost: N_("Until the first rows are revealed, this aborts it and nobody loses.") },
  forfeit: { ...UNTIL_REVEAL, cost: N_("You forfeit this round, and get no point.") },
  daily: {
    ...RESIGNING,
    question: N_("Give up today's code?"),
    cost: N_("You have only one try, and a code that you give up ends your streak."),
  },
  resign: { ...RESIGNING, cost: N_("It counts as a loss.") },
};

/** @param {State} state */
function wayOut(state) {
  const { seat, result, players } = state;
  if (seat === null || result) return null;
  if (players.includes(null)) return state.invited ? WAYS.withdrawChallenge : WAYS.withdraw;
  if (state.daily) return WAYS.daily;
  if (hasRows(state)) return WAYS.resign;
  return state.tournament ? WAYS.forfeit : WAYS.abort;
}

export class Resignation {
  #match;
  /** @type {{way: typeof WAYS[keyof typeof WAYS], premise: AbortController} | null} */
  #asked = null;

  /** @param {Match} match @param {AbortSignal} signal */
  constructor(match, signal) {
    this.#match = match;
    signal.addEventListener("abort", () => this.#asked?.premise.abort());
  }

  get way() {
    return wayOut(this.#match.state);
  }

  async ask() {
    const { way } = this;
    if (!way) return;
    const premise = new AbortController();
    this.#asked = { way, premise };
    const yes = await confirmed(translate(way.question), translate(way.cost), translate(way.verb), premise.signal);
    this.#asked = null;
    if (yes) await this.#match.ask("resign", { before: way.before });
  }

  /** Closes the question if the cost that it named no longer holds. */
  follow() {
    const asked = this.#asked;
    if (!asked || asked.way === this.way || asked.premise.signal.aborted) return;
    asked.premise.abort();
    if (this.way) toast(translate(asked.way.overtaken));
  }
}
