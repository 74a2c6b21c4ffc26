/** The pairings of a tournament's current round, or of an earlier one, with their results. */

import { Status } from "../game/concepts.js";
import { pairingsOf } from "../game/pairings.js";
import { _, N_, pgettext, translateAround } from "../game/translation.js";
import { isolated, matchTitle } from "../game/wording.js";
import { matchPath } from "../net/address.js";
import { screenStorage } from "../net/storage.js";
import { remarkOn, scoreOf } from "../standings/points.js";
import { entries, nameplate, summary } from "../ui/entries.js";
import { button, link } from "../ui/old-controls.js";
import { make, refill } from "../ui/old-dom.js";
import { Paging } from "../ui/paging.js";

/** @import {Pairing} from "../game/messages.js" */
/** @import {Tournament} from "../net/tournament.js" */
/** @import {AllGames} from "./all-games.js" */
/** @import {Organiser} from "./organiser.js" */

const PAGE = 20;

export class RoundCard {
  element = make("div", "stack");
  #tournament;
  #allGames;
  #organiser;
  #paging = new Paging("pairings", () => this.update());
  /** The round that the viewer has turned back to. It is 0 for the current one, whichever that becomes. */
  #earlier = screenStorage.get("round", 0);

  /** @param {Tournament} tournament @param {AllGames} allGames @param {Organiser | null} organiser */
  constructor(tournament, allGames, organiser) {
    this.#tournament = tournament;
    this.#allGames = allGames;
    this.#organiser = organiser;
  }

  update() {
    const { state } = this.#tournament;
    const round = this.#earlier || state.round;
    if (round === 0) return;
    const all = this.#earlier
      ? pairingsOf(this.#allGames.placings()).filter((pairing) => pairing.round === round)
      : state.pairings;
    const { page } = this.#paging;
    const shown = all.slice((page - 1) * PAGE, page * PAGE);
    if (all.length > 0 && !this.#paging.accepts(page, shown)) return;
    const lines = entries(shown.map((pairing) => this.#entry(pairing)));
    const pager = this.#paging.buttons(page * PAGE < all.length);
    const attributes = { class: "card pairings", "aria-label": _("Pairings") };
    refill(this.element, make("section", attributes, this.#heading(round), lines, pager));
  }

  /** @param {number} round */
  #heading(round) {
    const latest = this.#tournament.state.round;
    const stepper = make(
      "div",
      { class: "buttons", "data-repeatable": true },
      button("‹", () => this.#turnTo(round - 1), { "aria-label": _("Previous round"), disabled: round === 1 }),
      button("›", () => this.#turnTo(round + 1), { "aria-label": _("Next round"), disabled: round === latest }),
    );
    return make(
      "div",
      "heading",
      make("h2", "", pgettext("tournament", "Round {round}", { round })),
      latest > 1 && stepper,
    );
  }

  /** @param {number} round */
  #turnTo(round) {
    this.#earlier = round < this.#tournament.state.round ? round : 0;
    screenStorage.set("round", this.#earlier);
    this.#paging.turnTo(1);
  }

  /** @param {Pairing} pairing */
  #entry(pairing) {
    const { match, players } = pairing;
    const [white, black] = players.map((player) => nameplate(player, ""));
    const own = players.some(({ id }) => id === this.#tournament.client.player?.id);
    const attributes = { class: "entry", "data-key": match ?? players[0].id, "data-own": own };
    if (!match) return make("li", attributes, summary(white, ""), make("span", "badge", _("bye")));
    const who = translateAround(N_("{white} v {black}"), { white, black });
    const title = make("span", "unseen", matchTitle({ players, seat: null }));
    const toMatch = link(matchPath(match), "match-link", title, this.#badge(pairing));
    return make("li", attributes, summary(who, remarkOn(pairing)), toMatch, this.#organiser?.correction(pairing));
  }

  /** @param {Pairing} pairing */
  #badge(pairing) {
    const { award } = pairing;
    if (award) return make("span", "badge score-badge", scoreOf(pairing) || isolated(award));
    if (this.#tournament.state.status === Status.OVER) return make("span", "badge", _("not counted"));
    return make("span", "badge open", _("Watch"));
  }
}
