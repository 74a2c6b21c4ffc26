/** Fetching a finished match's analysis. An address may ask only so often, so only a person ever asks twice. */

import { tables } from "../../game/tables.js";
import { hasRows } from "../../game/view.js";
import { orRefusal, Refusal } from "../../net/socket.js";
import { redraw } from "../../ui/dom.js";
import { isMistake, storyFor } from "./mistakes.js";

/** @import {Match} from "../../net/match.js" */

/** By match, for whoever comes back to one. @type {Map<string, Analysis>} */
const answers = new Map();

export class AnalysisRequest {
  busy = false;
  /** Why the server gave none. */
  problem = "";
  #match;

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
  }

  get answer() {
    return answers.get(this.#match.id) ?? null;
  }

  get story() {
    return this.answer ? storyFor(this.answer, this.#match.state.seat) : [];
  }

  /** Of the story's remarks on a row, the viewer's own mistake if there is one. */
  get namedRow() {
    const onRows = this.story.filter(({ turn }) => turn);
    return onRows.find((each) => isMistake(each) && each.seat === this.#match.state.seat) ?? onRows[0];
  }

  /** Whether the match has anything to analyse. */
  get possible() {
    const { state } = this.#match;
    return state.result !== null && hasRows(state);
  }

  /** By seat, how many codes fitted the hints at a step of the replay. @param {{round: number, turn: number}} step */
  codesAt({ round, turn }) {
    const boards = this.answer?.boards.filter((board) => board.round === round) ?? [];
    const all = tables.variants[this.#match.state.settings.variant]?.codes;
    return new Map(boards.map(({ breaker, rows }) => [breaker, rows[turn - 1]?.after ?? all]));
  }

  /** Asks as soon as there is something to analyse. */
  follow() {
    if (!this.problem) this.ask();
  }

  async ask() {
    if (this.answer || this.busy || !this.possible) return;
    const { client, id } = this.#match;
    this.busy = true;
    this.problem = "";
    const reply = await orRefusal(client.request("analyse", { match: id }));
    this.busy = false;
    if (reply instanceof Refusal) this.problem = reply.message;
    else answers.set(id, reply.analysis);
    redraw();
  }
}
