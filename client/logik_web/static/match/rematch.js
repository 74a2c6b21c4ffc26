/** Offering, accepting and declining a rematch. */

import { _ } from "../game/translation.js";
import { othersIn } from "../game/wording.js";
import { matchHere } from "../net/address.js";
import { isLastUsedTab } from "../net/tabs.js";
import { acceptRematch } from "../ui/accept-rematch.js";
import { goToMatch, untilNavigation } from "../ui/navigation.js";

/** @import {Match} from "../net/match.js" */

export class Rematch {
  /** What came of the last offer. */
  outcome = "";
  /** Whether the player has just asked for it, and so is not surprised if it begins. */
  isStarting = false;
  #match;
  /** Whether this player's offer stood at the last change, and they have not taken it back since. */
  #stood = false;

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
  }

  get isPossible() {
    const { result, seat, players, rematch, tournament, daily } = this.#match.state;
    return Boolean(result) && seat !== null && !players.includes(null) && !rematch.next && !tournament && !daily;
  }

  get isOffered() {
    const { seat, rematch } = this.#match.state;
    return seat !== null && rematch.offers.includes(seat);
  }

  follow() {
    const { state, client } = this.#match;
    const { offers, next } = state.rematch;
    // In any other tab, the player may have withdrawn it themselves.
    if (this.#stood && offers.length === 0 && !next) {
      this.outcome = isLastUsedTab(client) ? _("{name} declined the rematch.", { name: othersIn(state, [0, 1]) }) : "";
    }
    if (!this.isOffered && offers.length > 0) this.outcome = "";
    this.#stood = this.isOffered;
  }

  async offerOrWithdraw() {
    const { state, client } = this.#match;
    this.outcome = "";
    this.#stood = false;
    this.isStarting = !this.isOffered;
    try {
      if (this.isOffered) await this.#match.ask("rematch", { withdraw: true });
      else if (state.rematch.offers.length > 0) this.outcome = await acceptRematch(client, state, untilNavigation());
      else await this.#offer();
    } finally {
      this.isStarting = false;
    }
  }

  async #offer() {
    const { client, id } = this.#match;
    const { match } = await client.request("rematch", { match: id });
    if (match && matchHere() === id) goToMatch(match);
  }
}
