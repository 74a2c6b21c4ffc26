/**
 * The boards of a round, a few at a time and the top ones first. Only those on the screen are watched, so a round of
 * any size stays within the server's limit. A group whose matches all have results is passed over.
 */

import { _, listed, number } from "../../game/translation.js";
import { playerName } from "../../game/wording.js";
import { every } from "../../net/timing.js";
import { remarkOn, scoreOf } from "../../standings/points.js";
import { make, refill } from "../../ui/old-dom.js";
import { useGrid } from "../grid.js";
import { Tile } from "../tile.js";

/** @import {Pairing} from "../../game/messages.js" */
/** @import {Client} from "../../net/client.js" */

/** @typedef {{tile: Tile, label: HTMLElement, element: HTMLElement}} Place */

const GROUP = 4;
const GROUP_MS = 15_000;

export class RoundBoards {
  #wall = make("div", "wall");
  #footer = make("p", "boards-footer");
  element = make("div", "round-boards", this.#wall, this.#footer);
  #client;
  /** @type {Pairing[]} */
  #games = [];
  /** @type {Pairing[]} */
  #byes = [];
  #group = 0;
  /** By match. @type {Map<string, Place>} */
  #places = new Map();

  /** @param {Client} client @param {AbortSignal} signal ends the round */
  constructor(client, signal) {
    this.#client = client;
    addEventListener("resize", () => this.#arrange(), { signal });
    signal.addEventListener("abort", () => this.#keepOnly([]));
    // Without a connection the next boards would be blank.
    every(GROUP_MS, signal, () => client.connected && this.#turnTo(this.#group + 1));
  }

  /** @param {Pairing[]} pairings the top board first */
  show(pairings) {
    const isFirst = this.#games.length === 0;
    this.#games = pairings.filter(({ match }) => match);
    this.#byes = pairings.filter(({ match }) => !match);
    if (isFirst) this.#turnTo(0);
    else this.#draw();
  }

  /** Or to the next one that has a match being played. @param {number} group */
  #turnTo(group) {
    const running = this.#games.flatMap(({ award }, index) => (award ? [] : Math.floor(index / GROUP)));
    this.#group = running.find((each) => each >= group) ?? running[0] ?? this.#group;
    this.#draw();
  }

  #draw() {
    const first = this.#group * GROUP;
    const shown = this.#games.slice(first, first + GROUP);
    this.#keepOnly(shown);
    for (const [index, game] of shown.entries()) {
      const { label } = this.#placeOf(/** @type {string} */ (game.match));
      refill(label, labelFor(game, first + index + 1));
    }
    refill(this.#footer, make("span", "", this.#progress()), make("span", "", this.#byesInWords()));
    this.#arrange();
  }

  #progress() {
    const finished = this.#games.filter(({ award }) => award).length;
    return _("Boards finished: {finished} of {boards}", { finished, boards: this.#games.length });
  }

  #byesInWords() {
    const names = listed(this.#byes.map(({ players }) => playerName(players[0])));
    return names && _("Bye: {names}", { names });
  }

  /** A board that the server has refused to show is asked for again. @param {string} match */
  #placeOf(match) {
    const known = this.#places.get(match);
    if (known && !known.tile.gone) return known;
    known?.tile.close();
    const tile = new Tile(this.#client, { match, round: 1, turn: 0, idle: null });
    const label = make("h2", "board-label");
    const place = { tile, label, element: make("div", "board-place", label, tile.element) };
    this.#places.set(match, place);
    if (known) known.element.replaceWith(place.element);
    else this.#wall.append(place.element);
    return place;
  }

  /** @param {Pairing[]} games */
  #keepOnly(games) {
    for (const [match, { tile, element }] of this.#places) {
      if (games.some((game) => game.match === match)) continue;
      tile.close();
      element.remove();
      this.#places.delete(match);
    }
  }

  #arrange() {
    useGrid(this.#places.size, this.#wall);
  }
}

/** @param {Pairing} game @param {number} board */
function labelFor(game, board) {
  const [white, black] = game.players.map((player) => make("bdi", "", playerName(player)));
  const score = scoreOf(game);
  return [
    make("small", "", number(board)),
    white,
    score ? make("b", "", score) : make("span", "quiet", "–"),
    black,
    make("small", "", remarkOn(game)),
  ];
}
