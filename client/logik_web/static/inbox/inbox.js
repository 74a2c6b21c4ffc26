/** What waits for this tab's player: challenges, offers of a rematch, due moves and endings that they missed. */

import { matchHere } from "../net/address.js";
import { Refusal } from "../net/socket.js";

/** @import {Listing, Waits} from "../game/messages.js" */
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
  /** @type {Set<() => void>} */
  #listeners = new Set();
  /** Ends with the player. */
  #lifetime = new AbortController();
  /** @type {Promise<void> | null} */
  #loading = null;
  #stale = false;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    client.listen(({ type }) => (type === "inbox_changed" || type === "connected") && this.refresh());
  }

  get available() {
    return Boolean(this.#client.player);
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

  /** @param {() => void} listener @param {AbortSignal} [signal] */
  listen(listener, signal) {
    this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /** For when the tab stops being its player. */
  clear() {
    this.#lifetime.abort();
    this.#lifetime = new AbortController();
    this.#loading = null;
    this.lists = null;
    this.#tell();
  }

  /** Calls that come while an answer is awaited make one more request between them. */
  async refresh() {
    this.#stale = true;
    if (!this.available) return;
    this.#loading ??= this.#load(this.#lifetime.signal);
    await this.#loading;
  }

  /** @param {AbortSignal} signal */
  async #load(signal) {
    while (this.#stale) {
      this.#stale = false;
      const lists = await this.#ask(signal);
      if (signal.aborted) return;
      this.lists = lists;
      this.#tell();
    }
    this.#loading = null;
  }

  /** Nobody asked for it, so a refusal disturbs nobody. The next change asks again. @param {AbortSignal} signal */
  async #ask(signal) {
    try {
      return await this.#client.request("inbox", {}, signal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return this.lists;
    }
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }
}
