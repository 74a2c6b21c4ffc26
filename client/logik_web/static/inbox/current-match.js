/**
 * Takes a player to the match that the inbox says needs them now: when the page loads, reconnects or wakes, and when
 * that becomes another match. Only one of their tabs goes, and not out of a running match with a short clock. A tab that
 * stays has a banner, as it does for any other match that starts. The queue's match takes the tab that waited for it,
 * whatever its clock.
 */

import { _ } from "../game/translation.js";
import { isUnderShortClock } from "../game/view.js";
import { playerName } from "../game/wording.js";
import { matchHere, matchPath } from "../net/address.js";
import { isTabFor } from "../net/tabs.js";
import { commitButton, link } from "../ui/controls.js";
import { make, redraw } from "../ui/dom.js";
import { takeToMatch } from "../ui/navigation.js";
import { opponentIn } from "./inbox.js";

/** @import {Client} from "../net/client.js" */
/** @import {Heard} from "../net/connection.js" */
/** @import {Inbox} from "./inbox.js" */

export class CurrentMatch {
  /** The inbox's `now`, once the tab has been there or the player has closed its banner. So they can walk away. */
  #answered = "";
  /** The match that started last, until the player goes anywhere. */
  #started = "";
  #client;
  #inbox;
  #onScreen;

  /** @param {Client} client @param {Inbox} inbox @param {() => State | undefined} onScreen */
  constructor(client, inbox, onScreen) {
    this.#client = client;
    this.#inbox = inbox;
    this.#onScreen = onScreen;
    client.listen((heard) => this.#hear(heard));
    inbox.listen(() => this.#look());
    document.addEventListener("visibilitychange", () => document.hidden || this.#startAfresh());
    addEventListener("popstate", () => {
      this.#started = "";
      if (matchHere() === this.#now) this.#answered = this.#now;
    });
    this.#look();
  }

  get #now() {
    return this.#inbox.lists?.now?.match ?? "";
  }

  /** The match to go to, or "". */
  get #calling() {
    return this.#now === this.#answered ? "" : this.#now;
  }

  /** @param {Heard} heard */
  async #hear(heard) {
    if (heard.type === "connected") this.#answered = matchHere();
    if (heard.type === "switched") this.#started = "";
    // The inbox has no news of the match on screen, which may have begun or ended.
    if (["joined", "ended"].includes(heard.type) || (heard.type === "state" && this.#calling)) this.#inbox.refresh();
    if (heard.type !== "started" && heard.type !== "paired") return;
    if (heard.type === "paired" && !(await this.#isUnderShortClock())) return takeToMatch(heard.match);
    await this.#inbox.refresh();
    if (heard.match !== this.#now) this.#started = heard.match;
    redraw();
  }

  #startAfresh() {
    this.#answered = matchHere();
    this.#inbox.refresh();
  }

  async #look() {
    const match = this.#now;
    if (match === matchHere()) this.#answered = match;
    else if (match !== this.#answered) this.#answered = "";
    if (!this.#calling || !(await isTabFor(this.#client, match)) || (await this.#isUnderShortClock())) return;
    if (match === this.#calling) takeToMatch(match);
  }

  async #isUnderShortClock() {
    if (!matchHere()) return false;
    const own = async () => (await this.#client.request("unfinished")).matches;
    const shown = this.#onScreen() ?? (await own()).find(({ match }) => match === matchHere());
    return Boolean(shown && isUnderShortClock(shown));
  }

  /** One at a time, so that it covers only the header. */
  banner() {
    const { lists } = this.#inbox;
    const match = [this.#calling, this.#started].find((each) => each && each !== matchHere());
    if (!lists || !match || lists.missed.some((each) => each.match === match)) return null;
    const listing = [lists.now, ...lists.due].find((each) => each?.match === match);
    const opponent = listing && opponentIn(listing, this.#client);
    const sentence = opponent
      ? _("Your match against {name} has started.", { name: playerName(opponent) })
      : _("A match of yours has started.");
    const close = () => {
      if (match === this.#calling) this.#answered = match;
      if (match === this.#started) this.#started = "";
    };
    return make(
      "p",
      { key: match },
      make("strong", "", sentence),
      link(matchPath(match), "button", _("Go there")),
      commitButton("×", close, { class: "plain", "aria-label": _("Close") }),
    );
  }
}
