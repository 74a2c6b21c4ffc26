/** What waits for this tab's player: challenges, offers of a rematch and moves that are due. */

import { matchHere } from "../net/address.js";
import { Refusal } from "../net/socket.js";

/** @import {Listing, Waits} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */

/** @typedef {Pick<Waits, "challenges" | "rematches" | "due" | "more">} Lists */

/** @type {Lists} */
const NOTHING = { challenges: [], rematches: [], due: [], more: false };

/** @param {Pick<Listing, "players">} match @param {Client} client */
export const opponentIn = ({ players }, client) =>
  players.find((each) => each && each.id !== client.player?.id) ?? null;

export class Inbox {
  /** As the server last gave them, or null until it has. @type {Lists | null} */
  lists = null;
  #client;
  /** @type {Set<() => void>} */
  #listeners = new Set();
  /** Ends with the player. */
  #lifetime = new AbortController();
  #loading = false;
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
    const { challenges, rematches, due, more } = this.lists ?? NOTHING;
    /** @param {Listing[]} listings */
    const others = (listings) => listings.filter(({ match }) => match !== matchHere());
    return { challenges: others(challenges), rematches: others(rematches), due: others(due), more };
  }

  get count() {
    const { challenges, rematches, due } = this.elsewhere;
    return challenges.length + rematches.length + due.length;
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
    this.#loading = false;
    this.lists = null;
    this.#tell();
  }

  /** Calls that come while an answer is awaited make one more request between them. */
  async refresh() {
    this.#stale = true;
    if (this.#loading || !this.available) return;
    const { signal } = this.#lifetime;
    this.#loading = true;
    while (this.#stale) {
      this.#stale = false;
      const lists = await this.#ask(signal);
      if (signal.aborted) return;
      this.lists = lists;
      this.#tell();
    }
    this.#loading = false;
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
