/**
 * Which matches are on the TV, and where.
 *
 * Somebody is following each tile, so a match that is being played is never taken off, and a newcomer takes an empty
 * place or that of a match that has stalled. The others close up only when that lets them be drawn larger.
 */

import { STALLED_SECONDS, Tile, UNPLAYED_SECONDS } from "./tile.js";

/** @import {Client} from "../net/client.js" */

const MOST_SHOWN = 6;

export class Wall {
  /** Row by row, with null where a tile has left. @type {(Tile | null)[]} */
  places = [];
  #client;

  /** @param {Client} client @param {AbortSignal} signal */
  constructor(client, signal) {
    this.#client = client;
    signal.addEventListener("abort", () => {
      for (const tile of this.#tiles) tile.close();
    });
  }

  get #tiles() {
    return this.places.filter((tile) => tile !== null);
  }

  /** @param {Listing[]} playing the matches that have a person connected, the one that moved last first */
  show(playing) {
    for (const tile of this.#tiles) {
      tile.note(playing.find((listing) => listing.match === tile.id));
      if (tile.spent) this.#remove(tile);
    }
    for (const listing of playing) {
      if (!this.#tiles.some((tile) => tile.id === listing.match)) this.#offer(listing);
    }
    // Five are drawn no larger than six.
    if (this.#tiles.length < MOST_SHOWN - 1) this.places = this.#tiles;
  }

  /** @param {Listing} listing */
  #offer(listing) {
    const idle = listing.idle ?? 0;
    if (idle > UNPLAYED_SECONDS) return;
    if (this.#tiles.length === MOST_SHOWN) {
      const [stalest] = this.#tiles.filter((tile) => tile.stalled).sort((one, other) => other.idle - one.idle);
      if (!stalest || idle > STALLED_SECONDS) return;
      this.#remove(stalest);
    }
    const tile = new Tile(this.#client, listing.match);
    tile.note(listing);
    const free = this.places.includes(null) ? this.places.indexOf(null) : this.places.length;
    this.places[free] = tile;
  }

  /** @param {Tile} tile */
  #remove(tile) {
    this.places[this.places.indexOf(tile)] = null;
    tile.close();
  }
}
