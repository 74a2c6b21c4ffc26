/**
 * Which matches are on the TV, and where.
 *
 * Somebody is following each tile, so a match that is being played is never taken off, and a newcomer takes an empty
 * place or that of a match that has stalled. The others close up only when that lets them be drawn larger.
 */

import { make, setAttributes } from "../ui/old-dom.js";
import { bestGrid, useGrid } from "./grid.js";
import { STALLED_SECONDS, Tile, UNPLAYED_SECONDS } from "./tile.js";

/** @import {Listing} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */

const MOST_SHOWN = 6;

export class Wall {
  element = make("div", "wall");
  #client;
  /** Row by row, with null where a tile has left. @type {(Tile | null)[]} */
  #places = [];

  /** @param {Client} client @param {AbortSignal} signal */
  constructor(client, signal) {
    this.#client = client;
    addEventListener("resize", () => this.#arrange(), { signal });
    signal.addEventListener("abort", () => {
      for (const tile of this.#tiles) tile.close();
    });
  }

  get #tiles() {
    return this.#places.filter((tile) => tile !== null);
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
    this.#arrange();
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
    const tile = new Tile(this.#client, listing);
    const free = this.#places.includes(null) ? this.#places.indexOf(null) : this.#places.length;
    const next = this.#places.slice(free).find(Boolean);
    this.#places[free] = tile;
    this.element.insertBefore(tile.element, next?.element ?? null);
  }

  /** @param {Tile} tile */
  #remove(tile) {
    this.#places[this.#places.indexOf(tile)] = null;
    tile.close();
  }

  #arrange() {
    const tiles = this.#tiles;
    const { clientWidth: width, clientHeight: height } = this.element;
    const closedUp = bestGrid(tiles.length, width, height);
    const asPlaced = bestGrid(this.#places.length, width, height);
    if (closedUp.across * closedUp.down < asPlaced.across * asPlaced.down) this.#places = tiles;

    const { across } = useGrid(this.#places.length, this.element);
    for (const [place, tile] of this.#places.entries()) {
      if (tile)
        setAttributes(tile.element, { "--row": Math.floor(place / across) + 1, "--column": (place % across) + 1 });
    }
  }
}
