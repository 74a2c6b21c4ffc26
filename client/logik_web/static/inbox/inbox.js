/** What waits for this tab's player: challenges, offers of a rematch, due moves and endings that they missed. */

import { matchHere } from "../net/address.js";
import { unlessRefused } from "../net/socket.js";
import { coalesced } from "../net/timing.js";

/** @import {Client} from "../net/client.js" */

/** @typedef {{kind: typeof KINDS[number], listing: Listing}} Wait */

const KINDS = /** @type {const} */ (["challenges", "rematches", "due", "missed"]);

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

  /** All but the match on screen, which speaks for itself, and of whose moves the inbox is not told. */
  get elsewhere() {
    const all = KINDS.flatMap((kind) => this.lists?.[kind].map((listing) => ({ kind, listing })) ?? []);
    return all.filter(({ listing }) => listing.match !== matchHere());
  }

  get count() {
    return this.elsewhere.length;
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
