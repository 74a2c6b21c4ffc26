/** Where the player stands with a daily code. It is read again when the next code comes. */

import { countedDown } from "./timing.js";

/** @import {Client} from "./client.js" */

export class DailyCode {
  /** @type {Day | undefined} */
  standing;
  isToday = true;
  /** @type {number | null} */
  #toldAt = null;
  #midnight = 0;
  #client;
  #signal;
  #day;
  #onchange;

  /** @param {Client} client @param {AbortSignal} signal @param {() => void} onchange @param {string} [day] by default, today */
  constructor(client, signal, onchange, day) {
    this.#client = client;
    this.#signal = signal;
    this.#onchange = onchange;
    this.#day = day;
    client.listen(({ type }) => type === "connected" && this.#load(), signal);
    signal.addEventListener("abort", () => clearTimeout(this.#midnight));
    this.#load();
  }

  /** In seconds, if that is known. */
  get nextIn() {
    return countedDown(this.standing?.next_in ?? null, this.#toldAt);
  }

  async #load() {
    const today = await this.#client.request("daily", {}, this.#signal);
    this.#toldAt = this.#client.stamp;
    clearTimeout(this.#midnight);
    this.#midnight = setTimeout(() => this.#load(), 1000 * (today.next_in + 1));
    this.isToday = (this.#day ?? today.day) === today.day;
    this.standing = this.isToday ? today : await this.#client.request("daily", { day: this.#day }, this.#signal);
    this.#onchange();
  }
}
