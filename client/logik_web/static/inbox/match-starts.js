/**
 * Takes a player to a match of theirs that has begun, whatever began it.
 *
 * Only the tab that they used last goes, and not from a running match of their own. Any other tab gets a banner, which
 * lasts until the match is opened there or ends. The server may tell of a match that the tab is going to anyway.
 *
 * A game that keeps nobody waiting does give way to a short clock.
 */

import { isOneSitting, isServersBot, longestMove } from "../game/concepts.js";
import { _ } from "../game/translation.js";
import { playerName } from "../game/wording.js";
import { matchHere, matchPath } from "../net/address.js";
import { onLanguageChange } from "../net/language.js";
import { isLastUsedTab } from "../net/tabs.js";
import { interruptFor } from "../ui/interruption.js";
import { ignoreMisclicks } from "../ui/misclicks.js";
import { button, link } from "../ui/old-controls.js";
import { make, refill } from "../ui/old-dom.js";
import { isFirst, opponentIn } from "./alert-triggers.js";

/** @import {Player, State} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */

/** A finished match's page goes to its rematch by itself, and takes the chat along. It hears of it a moment later. */
const REMATCH_MS = 1000;

/** Whether it is an untimed game alone or with a bot, which loses nothing by being left. @param {State} [state] */
function canWait(state) {
  if (!state || state.tournament || longestMove(state.settings) !== null) return false;
  return state.players.every((player, seat) => seat === state.seat || (player && isServersBot(player)));
}

export class MatchStarts {
  element = make("div", { class: "banner", role: "alert" });
  #client;
  #onScreen;
  /** The matches to point to, with their opponents once those are known. @type {Map<string, Player | null>} */
  #waiting = new Map();
  /** Those that this tab has been to since they began. @type {Set<string>} */
  #opened = new Set();
  /** Those that it knows to have begun. @type {Set<string>} */
  #begun = new Set();

  /** @param {Client} client @param {() => State | undefined} onScreen */
  constructor(client, onScreen) {
    this.#client = client;
    this.#onScreen = onScreen;
    ignoreMisclicks(this.element);
    client.listen((heard) => {
      if (heard.type === "started") this.hear(heard.match);
      if (heard.type === "prompt" || (heard.type === "state" && heard.prompt)) this.#begun.add(heard.match);
      if (heard.type === "connected") this.#catchUp();
      if (heard.type === "inbox_changed" || heard.type === "connected") this.#lookUp();
    });
    onLanguageChange(() => this.#draw());
    addEventListener("popstate", () => {
      this.#opened.add(matchHere());
      this.#dismiss(matchHere());
    });
  }

  /** For when the tab stops being its player. */
  clear() {
    this.#waiting.clear();
    this.#draw();
  }

  /** No notice comes of a start during an outage, as when a phone sleeps, and a short clock cannot wait. */
  async #catchUp() {
    if (!this.#client.player) return;
    const { matches } = await this.#client.request("unfinished");
    for (const { match, prompt, settings } of matches) {
      if (prompt && isFirst(prompt) && isOneSitting(settings) && !this.#begun.has(match)) this.hear(match);
    }
  }

  /** @param {string} match has begun */
  hear(match) {
    this.#begun.add(match);
    if (match === matchHere()) return;
    this.#opened.delete(match);
    const shown = this.#onScreen();
    const mayBeRematch = shown?.rematch.offers.length && !shown.rematch.next;
    if (mayBeRematch) setTimeout(() => this.#opened.has(match) || this.#goOrOffer(match), REMATCH_MS);
    else this.#goOrOffer(match);
  }

  /** @param {string} match */
  async #goOrOffer(match) {
    if (isLastUsedTab(this.#client) && !this.#isPlaying()) {
      interruptFor(match);
      return;
    }
    this.#waiting.set(match, null);
    this.#draw();
    const listing = (await this.#lookUp()).find((each) => each.match === match);
    const isUrgent = listing && isOneSitting(listing.settings) && this.#waiting.has(match);
    if (isUrgent && isLastUsedTab(this.#client) && canWait(this.#onScreen())) interruptFor(match);
  }

  /** A match that is still loading may be one, as when two begin at once. */
  #isPlaying() {
    const shown = this.#onScreen();
    if (shown) return shown.seat !== null && shown.prompt !== null;
    return Boolean(matchHere() && document.querySelector(".match, main:empty, .reconnecting"));
  }

  /** Names the opponents, and drops the matches that are over. Gives the player's unfinished matches. */
  async #lookUp() {
    const asked = [...this.#waiting.keys()];
    if (asked.length === 0) return [];
    const { matches, more } = await this.#client.request("unfinished");
    for (const id of asked.filter((each) => this.#waiting.has(each))) {
      const listing = matches.find(({ match }) => match === id);
      if (listing) this.#waiting.set(id, opponentIn(listing, this.#client));
      else if (!more) this.#waiting.delete(id);
    }
    this.#draw();
    return matches;
  }

  /** @param {string} match */
  #dismiss(match) {
    this.#waiting.delete(match);
    this.#draw();
  }

  /** One at a time, so that it covers only the header. */
  #draw() {
    const [first] = this.#waiting;
    refill(this.element, first && this.#banner(...first));
  }

  /** @param {string} match @param {Player | null} opponent */
  #banner(match, opponent) {
    const sentence = opponent
      ? _("Your match against {name} has started.", { name: playerName(opponent) })
      : _("A match of yours has started.");
    return make(
      "p",
      { "data-key": match },
      make("strong", "", sentence),
      link(matchPath(match), "button", _("Go there")),
      button("×", () => this.#dismiss(match), { class: "plain", "aria-label": _("Close") }),
    );
  }
}
