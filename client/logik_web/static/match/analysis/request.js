/** Fetching a finished match's analysis. An address may ask only so often, so only a person ever asks twice. */

import { hasRows } from "../../game/view.js";
import { Refusal } from "../../net/socket.js";

/** @import {Analysis} from "../../game/messages.js" */
/** @import {Match} from "../../net/match.js" */

/** By match, for whoever comes back to one. @type {Map<string, Analysis>} */
const answers = new Map();

export class AnalysisRequest {
  busy = false;
  /** Why the server gave none. */
  problem = "";
  #match;
  #changed;

  /** @param {Match} match @param {() => void} changed */
  constructor(match, changed) {
    this.#match = match;
    this.#changed = changed;
  }

  get answer() {
    return answers.get(this.#match.id) ?? null;
  }

  /** Whether the match has anything to analyse. */
  get possible() {
    const { state } = this.#match;
    return state.result !== null && hasRows(state);
  }

  askOnce() {
    if (!this.problem) this.ask();
  }

  async ask() {
    if (this.answer || this.busy || !this.possible) return;
    const { client, id } = this.#match;
    this.busy = true;
    this.problem = "";
    // It may be called in the middle of an update.
    queueMicrotask(this.#changed);
    try {
      answers.set(id, (await client.request("analyse", { match: id })).analysis);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.problem = error.message;
    } finally {
      this.busy = false;
      this.#changed();
    }
  }
}
