/** Chat lines on their way. They go one at a time, so that they stay apart and in order whatever holds one up. */

import { orRefusal } from "../../net/socket.js";
import { sleep } from "../../net/timing.js";
import { redraw } from "../../ui/dom.js";

/** @typedef {{text: string, problem: string}} Unsent a line with a problem has been given up */

export class Outbox {
  /** @type {Unsent[]} */
  lines = [];
  /** Whether the server has asked for a pause before the next line. */
  limited = false;
  #send;
  /** Present while lines are being sent. @type {AbortController | null} */
  #sending = null;

  /** @param {(text: string, signal: AbortSignal) => Promise<undefined>} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {string} text */
  add(text) {
    this.lines = [...this.#waiting, { text, problem: "" }];
    redraw();
    if (!this.#sending) this.#sendAll();
  }

  /** Gives up every line that is waiting. @param {string} problem */
  abandon(problem) {
    this.#sending?.abort();
    this.#sending = null;
    this.limited = false;
    for (const line of this.#waiting) line.problem = problem;
    redraw();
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
    redraw();
  }

  /** @param {Unsent} line @param {AbortSignal} signal */
  async #attempt(line, signal) {
    const refusal = await orRefusal(this.#send(line.text, signal));
    const mustWait = refusal?.code === "rate_limited" && refusal.retryAfter > 0;
    if (!refusal) this.lines = this.lines.filter((each) => each !== line);
    else if (mustWait) this.limited = true;
    // After any other refusal the line may have been said, or never will be.
    else line.problem = refusal.message;
    redraw();
    if (mustWait) await sleep(1000 * refusal.retryAfter);
  }
}
