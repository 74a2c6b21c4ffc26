/** A viewer's entry, kept in step with the match. It plays each row that was entered when its turn comes. */

import { copyRow, withNotes } from "../../game/entry/edits.js";
import { begin, turnOf } from "../../game/entry/state.js";
import { arrive, dueRow, keptOf, placeIn, resume, send, takeBack, warn } from "../../game/entry/turns.js";
import { same } from "../../game/pegs.js";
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

  /**
   * Call it after each change of the match. Like a key that changes nothing, it saves nothing over another tab's work.
   */
  follow() {
    const { state, due } = this.#match;
    if (state.result && this.#keeper.load()) this.#keeper.save(undefined);
    this.#become(arrive(this.entry, placeIn(state, due)));
  }

  /** @template {unknown[]} Args @param {(entry: Entry, ...args: Args) => Entry} change @param {Args} args */
  apply(change, ...args) {
    const entry = change(this.entry, ...args);
    if (entry.place.round && !same(keptOf(entry), keptOf(this.entry))) this.#keeper.save(keptOf(entry));
    this.#become(entry);
  }

  /** Those that another tab has made. */
  adoptNotes() {
    const kept = this.#keeper.load();
    if (kept?.round !== this.entry.place.round || same(kept.notes, this.entry.notes)) return;
    this.#become(withNotes(this.entry, kept.notes));
  }

  /** @param {string} problem */
  tell(problem) {
    this.apply((entry) => ({ ...entry, problem }));
  }

  /** The guess goes into the row, in place of one that is held back, unless the player has typed meanwhile. */
  async suggest() {
    const { slots, text, waiting, place } = this.entry;
    const turn = place.played.length;
    const guess = await this.coach.suggest(place.round, turn, (words) => this.tell(words));
    const isAsItWas = same([slots, text, waiting], [this.entry.slots, this.entry.text, this.entry.waiting]);
    const freed = takeBack(this.entry, turn);
    if (guess && isAsItWas && turnOf(freed) === turn) this.apply(() => copyRow(freed, guess));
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
