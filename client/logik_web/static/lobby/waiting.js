/** One stay in the queue. An entry ends with its connection, so each new connection enters again. */

/** @import {Client} from "../net/client.js" */
/** @import {Heard} from "../net/connection.js" */

/**
 * @typedef {{settings: Terms, key: string}} Entry The key keeps a match that was made meanwhile from being made twice.
 */

export class Waiting {
  /** It is given the news that ended the stay, if any did. @type {(heard?: Heard) => void} */
  onend = () => {};
  #client;
  #stay = new AbortController();

  /** @param {Client} client @param {Entry} entry */
  constructor(client, entry) {
    this.#client = client;
    this.entry = entry;
    client.listen((heard) => {
      if (heard.type === "connected" && heard.welcome) this.enter();
      if (["unqueued", "switched"].includes(heard.type)) this.#end(heard);
      // The match may be that of an entry which this one was about to replace.
      if (heard.type === "paired") this.cancel();
    }, this.#stay.signal);
  }

  async enter() {
    try {
      await this.#client.attempt("queue", this.entry, this.#stay.signal);
    } catch (error) {
      if (!this.#client.connected) return;
      this.#end();
      throw error;
    }
  }

  cancel() {
    if (this.#stay.signal.aborted) return;
    this.#end();
    // If there is no connection, or it drops first, that takes the entry with it.
    this.#client.attempt("unqueue", {}).catch(() => {});
  }

  /** @param {Heard} [heard] */
  #end(heard) {
    this.#stay.abort();
    this.onend(heard);
  }
}
