/** Every player's games. That takes a request a page, so they are read only while something shows them. */

/** @import {Placing} from "../game/messages.js" */
/** @import {Tournament} from "../net/tournament.js" */

export class AllGames {
  #tournament;
  #changed;
  /** @type {Placing[]} */
  #placings = [];
  #version = -1;
  #loading = false;

  /** @param {Tournament} tournament @param {() => void} changed */
  constructor(tournament, changed) {
    this.#tournament = tournament;
    this.#changed = changed;
  }

  /** Gives what is known now. If that is out of date, `changed` is told when there is something newer. */
  placings() {
    if (this.#version !== this.#tournament.state.version && !this.#loading) this.#load();
    return this.#placings;
  }

  async #load() {
    const { version } = this.#tournament.state;
    this.#loading = true;
    try {
      this.#placings = await this.#tournament.standings();
      this.#version = version;
    } finally {
      this.#loading = false;
    }
    this.#changed();
  }
}
