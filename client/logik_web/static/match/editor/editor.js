/** Making a code or a guess: what each click and key does to the row. The row and the notes outlive a reload. */

import { objection, randomCode, same } from "../../game/pegs.js";
import { tables } from "../../game/tables.js";
import { _, ngettext } from "../../game/translation.js";
import { boardOf } from "../../game/view.js";
import { tabStorage } from "../../net/storage.js";
import { Draft } from "./draft.js";

/** @import {Peg} from "../../game/messages.js" */
/** @import {Match} from "../../net/match.js" */

const PEG_KEY = /^[\d -]$/;

export class Editor {
  /** Told when the row was worked on from outside its panel, which then takes the focus. */
  onuse = () => {};
  #match;
  #changed;
  /** The move that the draft is for. */
  #move = "";
  /** The round that the notes are for. */
  #round = "";
  /** @type {Set<number>} */
  crossed = new Set();
  crossing = false;
  /** How many rows back the arrow keys have gone. */
  #recalled = 0;
  /** The last random row, which another may replace. @type {Peg[]} */
  #drawn = [];
  problem = "";
  draft = new Draft([]);

  /** @param {Match} match @param {() => void} changed */
  constructor(match, changed) {
    this.#match = match;
    this.#changed = changed;
  }

  /** Whether the viewer has a row to make, now or later in this match. */
  get active() {
    const { seat, prompt } = this.#match.state;
    return seat !== null && prompt !== null;
  }

  /** Turns to the row of the move that the match has come to. */
  update() {
    const { match, seat, prompt } = this.#match.state;
    if (seat !== null && prompt) this.#restore(`${match}/${seat}/${prompt.round}`, prompt.turn);
  }

  fillAtRandom() {
    this.edit(() => this.#drawRandom());
  }

  /** Whether the key would place a peg, but that no move is due. @param {string} key */
  isEarly(key) {
    const { state } = this.#match;
    const placing = this.active ? PEG_KEY.test(key) && !this.crossing : /^\d$/.test(key);
    return placing && state.seat !== null && !this.ready;
  }

  /** Gives a function that puts the row back as it is now, unless its move has passed. */
  checkpoint() {
    const move = this.#move;
    const draft = this.draft.copy();
    const crossing = this.crossing;
    return () => {
      this.crossing = crossing;
      if (move !== this.#move) return;
      this.edit(() => {
        this.draft = draft;
      });
    };
  }

  /** Says whether the key means anything here. @param {string} key */
  press(key) {
    if (!this.active) return false;
    const { rules } = this.#match.state;
    const colour = tables.colours.findIndex((each) => each.key === key);
    /** @type {Record<string, (draft: Draft) => void>} */
    const edits = {
      " ": (draft) => draft.type(null),
      "-": (draft) => draft.type(null),
      ArrowLeft: (draft) => draft.move(-1),
      ArrowRight: (draft) => draft.move(1),
      ArrowUp: () => this.#recall(1),
      ArrowDown: () => this.#recall(-1),
      Backspace: (draft) => draft.backspace(),
      Delete: (draft) => draft.slot !== null && draft.remove(draft.slot),
      Escape: (draft) => draft.fill(),
      c: (draft) => this.#earlier.length && draft.type(this.#earlier.at(-1)?.guess[draft.next] ?? null),
      r: () => this.#drawRandom(),
    };
    if (colour >= rules.colours)
      this.#object(ngettext("This game has {count} colour.", "This game has {count} colours.", rules.colours));
    else if (colour >= 0 && this.crossing) {
      this.crossing = false;
      this.crossOff(colour);
    } else if (colour >= 0) this.edit((draft) => draft.type(colour));
    else if (key === "x" || (key === "Escape" && this.crossing)) this.toggleCrossing();
    else if (key === "Enter") this.play();
    else if (key === "r" && this.#handMade) this.#object(_("R fills only an empty row. Press Esc to clear yours."));
    else if (key in edits) this.edit(edits[key]);
    else return false;
    this.onuse();
    return true;
  }

  /** @param {number} slot @param {MouseEvent} event */
  clickSlot(slot, { detail }) {
    this.edit((draft) => (detail === 2 ? draft.remove(slot) : draft.pickSlot(slot)));
  }

  /** Into the picked slot, or else the one that it came from. @param {number} slot @param {number} colour */
  copyPeg(slot, colour) {
    this.edit((draft) => {
      if (draft.slot === null) draft.pegs[slot] = colour;
      else draft.pickColour(colour);
    });
    this.onuse();
  }

  /** @param {Peg[]} pegs */
  copyRow(pegs) {
    this.edit((draft) => draft.fill(pegs));
    this.onuse();
  }

  get ready() {
    return Boolean(this.#match.due) && !this.#match.sending;
  }

  /** Whether the row holds the player's own work, which one stray letter must not replace. */
  get #handMade() {
    return this.ready && this.draft.touched && !same(this.draft.pegs, this.#drawn);
  }

  #drawRandom() {
    this.#drawn = randomCode(this.#match.state.rules);
    this.draft.fill(this.#drawn);
  }

  get #earlier() {
    const { state, due } = this.#match;
    return (due && state.seat !== null && boardOf(state, due.round, state.seat)?.rows) || [];
  }

  /** @param {number} step */
  #recall(step) {
    const before = this.#recalled;
    this.#recalled = Math.min(Math.max(before + step, 0), this.#earlier.length);
    if (before || this.#recalled) this.draft.fill(this.#earlier[this.#earlier.length - this.#recalled]?.guess);
  }

  /** @param {number} colour */
  clickColour(colour) {
    if (this.crossing) this.crossOff(colour);
    else this.edit((draft) => draft.pickColour(colour));
  }

  toggleCrossing() {
    this.crossing = !this.crossing;
    this.#object("");
  }

  /** @param {number} colour */
  crossOff(colour) {
    if (!this.crossed.delete(colour)) this.crossed.add(colour);
    tabStorage.set(`crossed/${this.#round}`, [...this.crossed]);
    this.#changed();
  }

  /** @param {(draft: Draft) => void} change */
  edit(change) {
    if (!this.ready) return;
    change(this.draft);
    tabStorage.set(`draft/${this.#round}`, { [this.#move]: this.draft.pegs });
    this.#object("");
  }

  play() {
    const { state, due, sending } = this.#match;
    if (!due || sending) return;
    const untouched = this.draft.touched ? "" : _("Make a row first. To play no pegs, choose empty for every slot.");
    // Where no slot may stay empty, a row with gaps is one that is not finished.
    const allowsGaps = state.rules.empty === "peg" || (state.rules.empty === "guesses" && due.turn > 0);
    const row = this.draft.pegs.filter((peg) => allowsGaps || peg !== null);
    this.#object(objection(state.rules, row, due.turn) || untouched);
    if (!this.problem) this.#match.play(due, [...this.draft.pegs]);
  }

  /** @param {string} problem */
  #object(problem) {
    this.problem = problem;
    this.#changed();
  }

  /** @param {string} round @param {number} turn */
  #restore(round, turn) {
    if (this.#move === `${round}/${turn}`) return;
    this.#round = round;
    this.#move = `${round}/${turn}`;
    /** @type {Record<string, Peg[]>} */
    const saved = tabStorage.get(`draft/${round}`, {});
    this.draft = new Draft(saved[this.#move] ?? Array(this.#match.state.rules.pegs).fill(null));
    this.crossed = new Set(tabStorage.get(`crossed/${round}`, []));
    this.#recalled = 0;
    this.problem = "";
  }
}
