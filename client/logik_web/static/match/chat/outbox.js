/** Chat lines on their way. They go one at a time, so that they stay apart and in order whatever holds one up. */

import { Refusal } from "../../net/socket.js";
import { sleep } from "../../net/timing.js";

/** @typedef {{text: string, problem: string}} Unsent a line with a problem has been given up */

export class Outbox {
  /** @type {Unsent[]} */
  lines = [];
  /** Whether the server has asked for a pause before the next line. */
  limited = false;
  #send;
  #changed;
  /** Present while lines are being sent. @type {AbortController | null} */
  #sending = null;

  /** @param {(text: string, signal: AbortSignal) => Promise<unknown>} send @param {() => void} changed */
  constructor(send, changed) {
    this.#send = send;
    this.#changed = changed;
  }

  /** @param {string} text */
  add(text) {
    this.lines = [...this.#waiting, { text, problem: "" }];
    this.#changed();
    if (!this.#sending) this.#sendAll();
  }

  /** Gives up every line that is waiting. @param {string} problem */
  abandon(problem) {
    this.#sending?.abort();
    this.#sending = null;
    this.limited = false;
    for (const line of this.#waiting) line.problem = problem;
    this.#changed();
  }

  get #waiting() {
    return this.lines.filter((line) => !line.problem);
  }

  async #sendAll() {
    this.#sending = new AbortController();
    const { signal } = this.#sending;
    while (this.#waiting.length) {
      await this.#attempt(this.#waiting[0], signal);
      if (signal.aborted) return;
    }
    this.#sending = null;
    this.limited = false;
    this.#changed();
  }

  /** @param {Unsent} line @param {AbortSignal} signal */
  async #attempt(line, signal) {
    try {
      await this.#send(line.text, signal);
      this.lines = this.lines.filter((each) => each !== line);
      this.#changed();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // After any other refusal the line may have been said, or never will be.
      const mustWait = error.code === "rate_limited" && error.retryAfter > 0;
      if (mustWait) this.limited = true;
      else line.problem = error.message;
      this.#changed();
      if (mustWait) await sleep(1000 * error.retryAfter);
    }
  }
}
