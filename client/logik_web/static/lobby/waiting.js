/** One stay in the queue. An entry ends with its connection, so each new connection enters again. */

import { _ } from "../game/translation.js";
import { redraw } from "../ui/dom.js";

/** @import {Terms} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */
/** @import {Heard} from "../net/connection.js" */

/**
 * @typedef {{settings: Terms, key: string}} Entry The key keeps a match that was made meanwhile from being made twice.
 */

export class Waiting {
  /** It is given the news that ended the stay, if any did. @type {(heard?: Heard) => void} */
  onend = () => {};
  #client;
  #entry;
  #busy = false;
  #stay = new AbortController();

  /** @param {Client} client @param {Entry} entry */
  constructor(client, entry) {
    this.#client = client;
    this.#entry = entry;
    client.listen((heard) => {
      if (heard.type === "connected" && heard.welcome) this.enter();
      if (["paired", "unqueued", "switched"].includes(heard.type)) this.#end(heard);
    }, this.#stay.signal);
  }

  /** Why the player cannot be paired now, or "". */
  get obstacle() {
    if (!this.#client.connected) return _("You will be in the queue once the connection is back.");
    return this.#busy ? _("A short clock is running in another match of yours. You will be paired after it.") : "";
  }

  async enter() {
    try {
      this.#busy = Boolean((await this.#client.attempt("queue", this.#entry, this.#stay.signal)).busy);
      redraw();
    } catch (error) {
      if (!this.#client.connected) return;
      this.#end();
      throw error;
    }
  }

  /** Says whether the stay had lasted until now. */
  cancel() {
    if (this.#stay.signal.aborted) return false;
    this.#end();
    // If there is no connection, or it drops first, that takes the entry with it.
    this.#client.attempt("unqueue", {}).catch(() => {});
    return true;
  }

  /** @param {Heard} [heard] */
  #end(heard) {
    this.#stay.abort();
    this.onend(heard);
  }
}
