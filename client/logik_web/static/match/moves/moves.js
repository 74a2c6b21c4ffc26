/** A viewer's entry, kept in step with the match. It plays each row that was entered when its turn comes. */

import { copyRow } from "../../game/entry/edits.js";
import { begin } from "../../game/entry/state.js";
import { arrive, dueRow, keptOf, placeIn, resume, send, warn } from "../../game/entry/turns.js";
import { Coach } from "./coach.js";

/** @import {Entry, Waiting} from "../../game/entry/state.js" */
/** @import {Kept} from "../../game/entry/turns.js" */
/** @import {Match} from "../../net/match.js" */

/** @typedef {{load: () => Kept | undefined, save: (kept: Kept | undefined) => void}} Keeper */

export class Moves {
  #match;
  #keeper;
  #changed;
  /** The row that the coach has, or that is on its way. @type {Waiting | null} */
  #underWay = null;

  /** @param {Match} match @param {Keeper} keeper @param {() => void} changed */
  constructor(match, keeper, changed) {
    this.#match = match;
    this.#keeper = keeper;
    this.#changed = changed;
    this.coach = new Coach(match);
    const begun = begin(match.state.rules, placeIn(match.state, match.due));
    const kept = keeper.load();
    this.entry = kept ? resume(begun, kept) : begun;
  }

  /** Call it after each change of the match. It saves nothing, or an idle tab would overwrite another's notes. */
  follow() {
    const { state, due } = this.#match;
    if (state.result && this.#keeper.load()) this.#keeper.save(undefined);
    this.#become(arrive(this.entry, placeIn(state, due)));
  }

  /** @template {unknown[]} Args @param {(entry: Entry, ...args: Args) => Entry} change @param {Args} args */
  apply(change, ...args) {
    const entry = change(this.entry, ...args);
    if (entry.place.round) this.#keeper.save(keptOf(entry));
    this.#become(entry);
  }

  /** @param {string} problem */
  tell(problem) {
    this.apply((entry) => ({ ...entry, problem }));
  }

  /** The coach's guess goes into the row, unless the player has changed that meanwhile. */
  async suggest() {
    const { slots, place } = this.entry;
    const guess = await this.coach.suggest(place.round, place.played.length, (words) => this.tell(words));
    if (guess && this.entry.slots === slots) this.apply(copyRow, guess);
  }

  /** @param {Entry} entry */
  #become(entry) {
    this.entry = entry;
    this.#changed();
    const row = dueRow(entry);
    if (row && row !== this.#underWay) this.#play(row);
  }

  /** @param {Waiting} row */
  async #play(row) {
    this.#underWay = row;
    const { round } = this.entry.place;
    const needsReview = row.stage === "new" && this.coach.reviews(round, row);
    const objection = needsReview ? await this.coach.review(round, row) : "";
    if (dueRow(this.entry) !== row) return;
    if (objection) return this.apply(warn, row, objection);
    this.apply(send, row);
    try {
      await this.#match.play({ round, turn: row.turn }, row.pegs);
    } catch (error) {
      if (!(error instanceof Error && "code" in error)) throw error;
      if (this.entry.place.round === round) this.apply(warn, row, error.message);
    }
  }
}
