/** What waits for this tab's player: challenges, offers of a rematch, due moves and endings that they missed. */

import { matchHere } from "../net/address.js";
import { unlessRefused } from "../net/socket.js";
import { coalesced } from "../net/timing.js";

/** @import {Client} from "../net/client.js" */

/** @typedef {Pick<Waits, "challenges" | "rematches" | "due" | "missed" | "more">} Lists */

/** @type {Lists} */
const NOTHING = { challenges: [], rematches: [], due: [], missed: [], more: false };

/** @param {Pick<Listing, "players">} match @param {Client} client */
export const opponentIn = ({ players }, client) =>
  players.find((each) => each && each.id !== client.player?.id) ?? null;

export class Inbox {
  /** As the server last gave them, or null until it has. @type {Waits | null} */
  lists = null;
  #client;
  /** @type {(() => void)[]} */
  #listeners = [];
  /** Ends with the player, as does a request that would otherwise hold up the next. */
  #lifetime = new AbortController();
  refresh = coalesced(() => this.#load());

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    client.listen(({ type }) => (type === "inbox_changed" || type === "connected") && this.refresh());
  }

  /**
   * Without the match on screen, which speaks for itself, and of whose moves the inbox is not told.
   * @returns {Lists}
   */
  get elsewhere() {
    const { challenges, rematches, due, missed, more } = this.lists ?? NOTHING;
    /** @param {Listing[]} listings */
    const others = (listings) => listings.filter(({ match }) => match !== matchHere());
    return {
      challenges: others(challenges),
      rematches: others(rematches),
      due: others(due),
      missed: others(missed),
      more,
    };
  }

  get count() {
    const { challenges, rematches, due, missed } = this.elsewhere;
    return challenges.length + rematches.length + due.length + missed.length;
  }

  /** @param {() => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** For when the tab stops being its player. */
  clear() {
    this.#lifetime.abort();
    this.#lifetime = new AbortController();
    this.refresh = coalesced(() => this.#load());
    this.#become(null);
  }

  /** Nobody asked for it, so a refusal disturbs nobody. The next change asks again. */
  async #load() {
    if (!this.#client.player) return;
    const { signal } = this.#lifetime;
    const lists = await unlessRefused(this.#client.request("inbox", {}, signal));
    if (!signal.aborted) this.#become(lists ?? this.lists);
  }

  /** @param {Waits | null} lists */
  #become(lists) {
    this.lists = lists;
    for (const listener of this.#listeners) listener();
  }
}
