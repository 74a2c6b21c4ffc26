/**
 * Resigning, or withdrawing an invitation. What that costs changes as the match goes on, and an answer holds only
 * for the cost that was named.
 */

import { N_, translate } from "../game/translation.js";
import { hasRows } from "../game/view.js";
import { confirmed, toast } from "../ui/dialogs.js";
import { button } from "../ui/old-controls.js";
import { refill } from "../ui/old-dom.js";

/** @import {State} from "../game/messages.js" */
/** @import {Match} from "../net/match.js" */

/** `before` has the server refuse an answer that the change overtakes on its way. */
const WAYS = {
  withdraw: {
    verb: N_("Withdraw"),
    question: N_("Withdraw the invitation?"),
    cost: N_("Its link will seat nobody."),
    before: "start",
    overtaken: N_("Somebody has taken the seat, so the invitation was not withdrawn."),
  },
  withdrawChallenge: {
    verb: N_("Withdraw"),
    question: N_("Withdraw the challenge?"),
    cost: N_("It leaves the other player's inbox."),
    before: "start",
    overtaken: N_("Somebody has taken the seat, so the invitation was not withdrawn."),
  },
  abort: {
    verb: N_("Resign"),
    question: N_("Resign the match?"),
    cost: N_("Until the first rows are revealed, this aborts it and nobody loses."),
    before: "reveal",
    overtaken: N_("The first rows are revealed, so resigning now is a loss. The match goes on."),
  },
  forfeit: {
    verb: N_("Resign"),
    question: N_("Resign the match?"),
    cost: N_("You forfeit this round, and get no point."),
    before: "reveal",
    overtaken: N_("The first rows are revealed, so resigning now is a loss. The match goes on."),
  },
  resign: {
    verb: N_("Resign"),
    question: N_("Resign the match?"),
    cost: N_("It counts as a loss."),
    before: undefined,
    overtaken: "",
  },
};

/** @param {State} state */
function wayOut(state) {
  const { seat, result, players } = state;
  if (seat === null || result) return null;
  if (players.includes(null)) return state.invited ? WAYS.withdrawChallenge : WAYS.withdraw;
  if (hasRows(state)) return WAYS.resign;
  return state.tournament ? WAYS.forfeit : WAYS.abort;
}

/** @param {Match} match @param {AbortSignal} signal */
export function resignButton(match, signal) {
  const element = button("", ask);
  /** @type {{way: typeof WAYS[keyof typeof WAYS], premise: AbortController} | null} */
  let asked = null;
  signal.addEventListener("abort", () => asked?.premise.abort());

  async function ask() {
    const way = wayOut(match.state);
    if (!way) return;
    // Safari gives a clicked button no focus, and an Enter meant for a dialog that has closed must not reach the row.
    element.focus();
    asked = { way, premise: new AbortController() };
    const yes = await confirmed(
      translate(way.question),
      translate(way.cost),
      translate(way.verb),
      asked.premise.signal,
    );
    asked = null;
    if (yes) await match.ask("resign", { before: way.before });
  }

  function update() {
    const way = wayOut(match.state);
    if (way) refill(element, translate(way.verb));
    if (!asked || asked.way === way || asked.premise.signal.aborted) return;
    asked.premise.abort();
    if (way) toast(translate(asked.way.overtaken));
  }
  return { element, update };
}
