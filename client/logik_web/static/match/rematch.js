/** Offering, accepting and declining a rematch. */

import { isServersBot } from "../game/concepts.js";
import { _ } from "../game/translation.js";
import { joined, othersIn, rematchOffered } from "../game/wording.js";
import { matchPath } from "../net/address.js";
import { isLastUsedTab } from "../net/tabs.js";
import { acceptRematch } from "../ui/accept-rematch.js";
import { untilNavigation } from "../ui/navigation.js";
import { button, link } from "../ui/old-controls.js";
import { make, refill, setAttributes } from "../ui/old-dom.js";

/** @import {Match} from "../net/match.js" */

export class RematchOffer {
  // Each of these keeps its place and its meaning, so that the focus never comes to rest on another.
  element = make("div", "offer");
  /** Its room is kept, so that an offer moves no button. */
  line = make("div", { class: "rematch-line", role: "status" });
  #match;
  /** What came of the last offer. */
  #outcome = "";
  /** Whether this player's offer stood at the last update, and they have not taken it back since. */
  #standing = false;

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
  }

  /** @param {HTMLElement | null} [instead] what to offer in its place */
  update(instead) {
    const { state, client } = this.#match;
    const { seat, players, rematch } = state;
    const offered = seat !== null && rematch.offers.includes(seat);
    // In any other tab, the player may have withdrawn it themselves.
    if (this.#standing && rematch.offers.length === 0) {
      this.#outcome = isLastUsedTab(client) ? _("{name} declined the rematch.", { name: othersIn(state, [0, 1]) }) : "";
    }
    if (!offered && rematch.offers.length > 0) this.#outcome = "";
    this.#standing = offered;
    const replaced = Boolean(instead) && !rematch.next;
    const betweenPlayers = players.length > 1 && players.every((each) => each && !isServersBot(each));
    setAttributes(this.line, { hidden: seat === null || !betweenPlayers || replaced });
    refill(this.element, replaced ? instead : this.#control(offered));
    refill(this.line, !rematch.next && this.#words(offered));
  }

  /** @param {boolean} offered */
  #words(offered) {
    const { state } = this.#match;
    const name = othersIn(state, [...state.players.keys()]);
    const stakes = state.rematch_rated && _("A rematch is rated.");
    const waiting = _("Waiting for {name} to accept.", { name });
    if (offered) return make("span", "", this.#outcome || joined(" ", stakes, waiting));
    if (state.rematch.offers.length === 0) return make("span", "", this.#outcome || stakes);
    return [make("span", "", rematchOffered(name, state)), button(_("Decline"), () => this.#match.ask("decline"))];
  }

  /** @param {boolean} offered */
  #control(offered) {
    const { state } = this.#match;
    const { offers, next } = state.rematch;
    if (next) return link(matchPath(next), "button primary", _("Go to the rematch"));
    if (state.players.includes(null)) return null;
    if (state.seat === null) {
      return offers.length > 0 && make("span", "quiet", rematchOffered(othersIn(state, offers), state));
    }
    const identity = { "data-key": "rematch" };
    if (offered) return button(_("Withdraw offer"), () => this.#ask(true), identity);
    if (offers.length)
      return button(_("Accept rematch"), () => this.#accept(), { class: "primary calling", ...identity });
    const verb = state.players.length > 1 ? _("Rematch") : _("Play again");
    return button(verb, () => this.#ask(false), { class: "primary", ...identity });
  }

  /** @param {boolean} withdraw */
  #ask(withdraw) {
    this.#outcome = "";
    this.#standing = false;
    return this.#match.ask("rematch", { withdraw });
  }

  async #accept() {
    this.#outcome = await acceptRematch(this.#match.client, this.#match.state, untilNavigation());
    this.update();
  }
}
