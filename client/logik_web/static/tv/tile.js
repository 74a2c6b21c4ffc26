/** One match on the TV, and whether it still earns its place. */

import { follow } from "../net/match.js";
import { unlessRefused } from "../net/socket.js";

/** @import {Client} from "../net/client.js" */
/** @import {Match} from "../net/match.js" */

/** A turn this old gives way to a livelier match. It is the default clock, so most matches never get there. */
export const STALLED_SECONDS = 180;
/** A turn this old is not being played now. */
export const UNPLAYED_SECONDS = 600;
/** Time enough to reload a page, or to come back after a restart. */
const DESERTED_SECONDS = 30;
const RESULT_SECONDS = 15;

const now = () => performance.now() / 1000;

export class Tile {
  /** From when it has loaded, and while the server has it. @type {Match | undefined} */
  match;
  /** Whether the server has refused to show its match. */
  gone = false;
  #watching = new AbortController();
  #turnBegan = now();
  /** @type {number | null} */
  #desertedAt = null;
  /** @type {number | null} */
  #endedAt = null;

  /** @param {Client} client @param {string} id */
  constructor(client, id) {
    const { signal } = this.#watching;
    this.id = id;
    unlessRefused(follow(client, id, signal)).then((match) => {
      if (!match) return this.#vanish();
      this.match = match;
      match.ongone = () => this.#vanish();
    });
    client.listen((heard) => {
      if (heard.type === "prompt" && heard.match === id) this.#turnBegan = now();
      if (heard.type === "ended" && heard.match === id) this.#endedAt = now();
    }, signal);
  }

  /** The seconds since its turn began. */
  get idle() {
    return now() - this.#turnBegan;
  }

  /** Whether it should make way for a match that is being played. */
  get stalled() {
    return this.#endedAt === null && (this.#desertedAt !== null || this.idle > STALLED_SECONDS);
  }

  /** Whether it should leave, even with nothing to take its place. */
  get spent() {
    if (this.gone) return true;
    if (this.#endedAt !== null) return now() - this.#endedAt > RESULT_SECONDS;
    if (this.#desertedAt !== null && now() - this.#desertedAt > DESERTED_SECONDS) return true;
    return this.idle > UNPLAYED_SECONDS;
  }

  /** @param {Listing | undefined} listing its entry among the matches being played */
  note(listing) {
    if (listing) this.#turnBegan = now() - (listing.idle ?? 0);
    if (this.match?.state.result) this.#endedAt ??= now();
    // The list is one page long, so on a busy server being left out of it proves nothing.
    const deserted = !listing && !this.match?.state.online.length;
    this.#desertedAt = deserted ? (this.#desertedAt ?? now()) : null;
  }

  close() {
    this.#watching.abort();
  }

  #vanish() {
    this.match = undefined;
    this.gone = true;
  }
}
