/**
 * The boards of a round, a few at a time and the top ones first. Only those on the screen are watched, so a round of
 * any size stays within the server's limit. A group whose matches all have results is passed over.
 */

import { Tile } from "../tile.js";

/** @import {Client} from "../../net/client.js" */

const GROUP = 4;
const GROUP_MS = 15_000;

export class RoundBoards {
  /** @type {Pairing[]} */
  games = [];
  /** @type {{board: number, game: Pairing, tile: Tile}[]} */
  shown = [];
  #client;
  #group = 0;
  #turning;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    // Without a connection the next boards would be blank.
    this.#turning = setInterval(() => client.connected && this.#turnTo(this.#group + 1), GROUP_MS);
  }

  /** @param {Pairing[]} pairings the top board first */
  show(pairings) {
    this.games = pairings.filter(({ match }) => match);
    if (this.shown.length === 0) this.#turnTo(0);
    else this.#watchGroup();
  }

  close() {
    clearInterval(this.#turning);
    for (const { tile } of this.shown) tile.close();
  }

  /** Or to the next one that has a match being played. @param {number} group */
  #turnTo(group) {
    const running = this.games.flatMap(({ award }, index) => (award ? [] : Math.floor(index / GROUP)));
    this.#group = running.find((each) => each >= group) ?? running[0] ?? this.#group;
    this.#watchGroup();
  }

  /** A board that the server has refused to show is asked for again. */
  #watchGroup() {
    const first = this.#group * GROUP;
    const games = this.games.slice(first, first + GROUP);
    const tiles = this.shown.map(({ tile }) => tile);
    const kept = tiles.filter((tile) => !tile.gone && games.some(({ match }) => match === tile.id));
    for (const tile of tiles) if (!kept.includes(tile)) tile.close();
    this.shown = games.map((game, index) => {
      const tile = kept.find(({ id }) => id === game.match) ?? new Tile(this.#client, String(game.match));
      return { board: first + index + 1, game, tile };
    });
  }
}
