/**
 * Takes a player to a match that has begun without them, whatever began it.
 *
 * The server tells of a start. If the page was loading, asleep or cut off then, the inbox shows it. Only the tab that
 * the player used last goes, and not from a running match of theirs. Otherwise the match waits on a banner, until it is
 * opened or ends.
 */

import { isOneSitting, isServersBot, longestMove, Mode } from "../game/concepts.js";
import { RecentSet } from "../net/storage.js";

/** @import {Listing, State} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */
/** @import {Inbox} from "./inbox.js" */

/**
 * `match` is the one that the address names, or "", and `state` is that match's once it has loaded.
 * @typedef {{match: () => string, state: () => State | undefined, isLastUsed: () => boolean,
 *   takeTo: (match: string) => void, redraw: () => void}} Tab
 */

/** Nobody is taken to a match that they have opened in this browser, so they can leave it for a look elsewhere. */
const opened = new RecentSet("matches opened", 100);

/** Whether it is a tournament's, or waits for the player's first move. @param {Listing} listing */
function hasBegunWithout({ tournament, settings, round, turn }) {
  // Whoever breaks first in an alternating match sets no code before their guess.
  return Boolean(tournament) || (round === 1 && turn <= (settings.mode === Mode.ALTERNATING ? 1 : 0));
}

/** Whether it is an untimed game alone or with a bot, which loses nothing by being left. @param {State} state */
function canWait(state) {
  if (state.tournament || longestMove(state.settings) !== null) return false;
  return state.players.every((player, seat) => seat === state.seat || (player && isServersBot(player)));
}

export class MatchStarts {
  /** The matches to point to, with their listings once those are known. @type {Map<string, Listing | null>} */
  waiting = new Map();
  /** Each match calls once. @type {Set<string>} */
  #called = new Set();
  #client;
  #tab;

  /** @param {Client} client @param {Inbox} inbox @param {Tab} tab */
  constructor(client, inbox, tab) {
    this.#client = client;
    this.#tab = tab;
    client.listen((heard) => {
      if (heard.type === "started") this.#call(heard.match);
      if (["inbox_changed", "connected", "ended"].includes(heard.type)) this.#lookUp();
    });
    inbox.listen(() => this.#readInbox(inbox));
    this.#readInbox(inbox);
  }

  /** For each change of the tab's address. */
  noteVisit() {
    const match = this.#tab.match();
    if (match) opened.add(this.#seatIn(match));
    this.waiting.delete(match);
  }

  /** @param {Inbox} inbox has no lists while the tab changes its player */
  #readInbox({ lists }) {
    if (!lists) {
      this.waiting.clear();
      this.#called.clear();
      return;
    }
    this.noteVisit();
    for (const listing of lists.due) if (this.#isUrgent(listing) && hasBegunWithout(listing)) this.#call(listing.match);
  }

  /** @param {string} match */
  #call(match) {
    if (match === this.#tab.match() || this.#called.has(match)) return;
    this.#called.add(match);
    if (this.#mayLeave({ urgently: false })) return this.#tab.takeTo(match);
    this.waiting.set(match, null);
    this.#lookUp();
  }

  /** Drops the matches that are over, and goes to one with a short clock if the tab can leave for that. */
  async #lookUp() {
    const asked = [...this.waiting.keys()];
    if (asked.length === 0) return;
    const { matches, more } = await this.#client.request("unfinished");
    for (const id of asked.filter((each) => this.waiting.has(each))) {
      const listing = matches.find(({ match }) => match === id);
      if (listing) this.waiting.set(id, listing);
      else if (!more) this.waiting.delete(id);
    }
    const urgent = matches.find((each) => this.waiting.has(each.match) && this.#isUrgent(each));
    if (urgent && this.#mayLeave({ urgently: true })) this.#tab.takeTo(urgent.match);
    this.#tab.redraw();
  }

  /** @param {{urgently: boolean}} how */
  #mayLeave({ urgently }) {
    if (!this.#tab.isLastUsed()) return false;
    const state = this.#tab.state();
    // A match that is still loading may be the player's, as when two begin at once.
    if (!state) return !this.#tab.match();
    return state.seat === null || state.prompt === null || (urgently && canWait(state));
  }

  /** @param {Listing} listing */
  #isUrgent({ match, settings }) {
    return isOneSitting(settings) && !opened.has(this.#seatIn(match));
  }

  /** @param {string} match */
  #seatIn(match) {
    return `${this.#client.player?.tag} ${match}`;
  }
}
