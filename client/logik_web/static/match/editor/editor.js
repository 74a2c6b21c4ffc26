/**
 * Making a code or a guess: what each click and key does to the row. The row and the notes outlive a reload.
 *
 * Every draft belongs to one move, and is never shown for another. The editor is on the move that is due, or while the
 * player waits, on their next guess of this round. A row that may not be what was meant, as a slot is unfilled or a key
 * was dropped, is played only when asked for again with that question showing.
 */

import { breakers } from "../../game/judge.js";
import { objection, randomCode, same } from "../../game/pegs.js";
import { tables } from "../../game/tables.js";
import { _, ngettext } from "../../game/translation.js";
import { boardOf } from "../../game/view.js";
import { playerStorage } from "../../net/players.js";
import { Coach } from "./coach.js";
import { Draft } from "./draft.js";

/** @import {Peg, Prompt} from "../../game/messages.js" */
/** @import {Match} from "../../net/match.js" */

/** @typedef {{round: number, turn: number}} Move */

/** The keys that take a slot. On AZERTY the key of `-` is a digit's, so `.` leaves a slot empty too. */
export const PEG_KEY = /^[\d.-]$/;

export class Editor {
  /** Told when the row was worked on from outside its panel, which then takes the focus. */
  onuse = () => {};
  #match;
  #changed;
  /** The move that the draft is for, if the player has one to come in this round. @type {Move | null} */
  move = null;
  /** The latest move that was sent from here. @type {Move | null} */
  #sent = null;
  /** Whether a move was due at the last update. */
  #wasReady = false;
  /** The round that the notes are for. */
  #round = "";
  /** @type {Set<number>} */
  crossed = new Set();
  crossing = false;
  /** How many rows back the arrow keys have gone. */
  #recalled = 0;
  /** The last random or suggested row, which another may replace. @type {Peg[]} */
  #drawn = [];
  problem = "";
  /** Why the row was not played at the first asking. While this shows, asking again plays it. */
  question = "";
  draft = new Draft([]);

  /** @param {Match} match @param {() => void} changed */
  constructor(match, changed) {
    this.#match = match;
    this.#changed = changed;
    this.coach = new Coach(match, changed);
  }

  /** Whether the viewer has a row to make, now or later in this match. */
  get active() {
    const { seat, prompt } = this.#match.state;
    return seat !== null && prompt !== null;
  }

  /** Names the draft's move. It is empty when there is no row to make. */
  get moveKey() {
    return this.move ? this.#keyOf(this.move) : "";
  }

  get allowsGaps() {
    const { empty } = this.#match.state.rules;
    return empty === "peg" || (empty === "guesses" && Boolean(this.move?.turn));
  }

  /** Turns to the row of the move that the match has come to. */
  update() {
    if (this.ready !== this.#wasReady) this.#startAfresh();
    this.#wasReady = this.ready;
    const { match, seat, prompt } = this.#match.state;
    const round = `${match}/${seat}/${prompt?.round}`;
    const move = this.#comingMove();
    if (round === this.#round && same(move, this.move)) return;
    this.#round = round;
    this.move = move;
    this.draft = this.#saved(move);
    this.crossed = new Set(playerStorage.get(`crossed/${round}`, []));
    this.#recalled = 0;
    this.#startAfresh();
  }

  #startAfresh() {
    this.dismiss();
    this.coach.forget();
  }

  /** The row that was made for a move, which may be on its way while the next is drafted. @param {Move} move */
  pegsFor(move) {
    return this.#saved(move).pegs;
  }

  /** Takes down what the editor last said. */
  dismiss() {
    this.problem = "";
    this.question = "";
  }

  /** Has the row asked about before it is played. */
  doubt() {
    this.draft.doubt ||= _("Some keys were ignored.");
  }

  fillAtRandom() {
    this.edit(() => this.#drawRandom());
  }

  /** Puts the coach's guess in the row, unless the player has touched the row by then. */
  suggest() {
    if (!this.guessDue) return;
    this.coach.suggest(this.guessDue, (guess) => {
      this.#drawn = guess;
      this.edit((draft) => draft.fill(guess));
    });
  }

  /** Whether the key would place a peg, but that there is no row to make. @param {string} key */
  isEarly(key) {
    const placing = this.active ? PEG_KEY.test(key) && !this.crossing : /^\d$/.test(key);
    return placing && this.#match.state.seat !== null && !this.move;
  }

  /** Gives a function that puts the row back as it is now, unless its move has passed. */
  checkpoint() {
    const move = this.moveKey;
    const draft = this.draft.copy();
    const crossing = this.crossing;
    return () => {
      this.crossing = crossing;
      if (move !== this.moveKey) return;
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
    // A space only parts digits, so it must not even take a notice down.
    if (key === " ") return true;
    if (colour >= 0 && this.crossing) {
      this.crossing = false;
      if (colour < rules.colours) this.crossOff(colour);
      else this.#object(this.#colourCount);
    } else if (PEG_KEY.test(key)) this.#type(colour < 0 ? null : colour);
    else if (key === "x" || (key === "Escape" && this.crossing)) this.toggleCrossing();
    else if (key === "Enter") this.play();
    else if (key === "r" && this.#handMade) this.#object(_("R fills only an empty row. Press Esc to clear yours."));
    else if (key === "s" && this.coach.present) this.#suggestByKey();
    else if (key in edits) this.edit(edits[key]);
    else return false;
    this.onuse();
    return true;
  }

  #suggestByKey() {
    if (this.#handMade) this.#object(_("S fills only an empty row. Press Esc to clear yours."));
    else this.suggest();
  }

  /** @param {Peg} peg */
  #type(peg) {
    const refused = peg !== null && peg >= this.#match.state.rules.colours;
    this.edit((draft) => {
      const overflows = draft.next < 0;
      // More digits settle nothing: they may have been meant in place of the key that was dropped.
      const earlier = draft.doubt;
      if (refused || (peg === null && !this.allowsGaps)) draft.skip();
      else draft.type(peg);
      if (overflows) draft.doubt = _("The row was full, so a key was ignored.");
      else draft.doubt = refused ? this.#colourCount : earlier;
    });
  }

  get #colourCount() {
    return ngettext("This game has {count} colour.", "This game has {count} colours.", this.#match.state.rules.colours);
  }

  /** @param {number} slot @param {MouseEvent} event */
  clickSlot(slot, { detail }) {
    this.edit((draft) => (detail === 2 ? draft.remove(slot) : draft.pickSlot(slot)));
  }

  /** Into the picked slot, or else the one that it came from. @param {number} slot @param {number} colour */
  copyPeg(slot, colour) {
    this.edit((draft) => {
      if (draft.slot === null) draft.put(slot, colour);
      else draft.pickColour(colour);
    });
    this.onuse();
  }

  /** @param {Peg[]} pegs */
  copyRow(pegs) {
    this.edit((draft) => draft.fill(pegs));
    this.onuse();
  }

  /** Takes a row that was typed in words, if it could be played. @param {Peg[]} pegs */
  spell(pegs) {
    const problem = objection(this.#match.state.rules, pegs, this.move?.turn ?? 0);
    if (problem) this.#object(problem);
    else this.copyRow(pegs);
  }

  get ready() {
    return Boolean(this.#match.due) && !this.#match.sending;
  }

  /** The prompt, if a guess can be played now. */
  get guessDue() {
    const { due } = this.#match;
    return this.ready && due?.turn ? due : null;
  }

  /** Whether the row holds the player's own work, which one stray letter must not replace. */
  get #handMade() {
    return this.draft.touched && !same(this.draft.pegs, this.#drawn);
  }

  #drawRandom() {
    this.#drawn = randomCode(this.#match.state.rules);
    this.draft.fill(this.#drawn);
  }

  get #earlier() {
    const { state } = this.#match;
    return (this.move && state.seat !== null && boardOf(state, this.move.round, state.seat)?.rows) || [];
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
    playerStorage.set(`crossed/${this.#round}`, [...this.crossed]);
    this.#changed();
  }

  /** @param {(draft: Draft) => void} change */
  edit(change) {
    if (!this.move) return;
    change(this.draft);
    this.coach.rowChanged();
    this.#save("draft", this.draft.pegs);
    this.#save("empties", [...this.draft.empties]);
    this.#object("");
  }

  play() {
    const { state, due } = this.#match;
    const { draft } = this;
    if (!due || !this.ready) {
      if (draft.touched) this.#object(_("No move is due yet. Your row is kept as a draft."));
      return;
    }
    const untouched = draft.touched ? "" : _("Make a row first. To play no pegs, choose empty for every slot.");
    // Where no slot may stay empty, a row with gaps is one that is not finished.
    const row = draft.pegs.filter((peg) => this.allowsGaps || peg !== null);
    const problem = objection(state.rules, row, due.turn) || untouched;
    const question = draft.unfilled.length > 0 ? _("Unfilled slots count as empty.") : draft.doubt;
    // A row comes before the coach only once its question has been answered.
    const asked = this.question || this.coach.reviewing || this.coach.warning.text;
    if (problem) this.#object(problem);
    else if (question && !asked) this.#ask(question);
    else {
      const pegs = [...draft.pegs];
      this.dismiss();
      this.coach.vet(due, pegs, () => this.#send(due, pegs));
    }
  }

  /** @param {Prompt} due @param {Peg[]} pegs */
  #send(due, pegs) {
    this.#sent = this.move;
    this.#match.play(due, pegs);
  }

  /** @param {string} problem */
  #object(problem) {
    this.problem = problem;
    this.question = "";
    this.#changed();
  }

  /** @param {string} question */
  #ask(question) {
    this.problem = "";
    this.question = question;
    this.#changed();
  }

  /** @returns {Move | null} */
  #comingMove() {
    const { state, due, sending } = this.#match;
    if (state.seat === null || !state.prompt) return null;
    const { round, turn } = state.prompt;
    if (due && !(sending && same(this.#sent, { round, turn }))) return { round, turn };
    const guessesAgain = breakers(state.settings, round).includes(state.seat) && turn < state.rules.rows;
    return guessesAgain ? { round, turn: turn + 1 } : null;
  }

  /** @param {Move} move of this round */
  #keyOf({ turn }) {
    return `${this.#round}/${turn}`;
  }

  /** @param {"draft" | "empties"} part @returns {Record<string, any[]>} by move */
  #stored(part) {
    return playerStorage.get(`${part}/${this.#round}`, {});
  }

  /** @param {"draft" | "empties"} part @param {Peg[]} value */
  #save(part, value) {
    playerStorage.set(`${part}/${this.#round}`, { ...this.#stored(part), [this.moveKey]: value });
  }

  /** @param {Move | null} move */
  #saved(move) {
    const key = move ? this.#keyOf(move) : "";
    const pegs = this.#stored("draft")[key] ?? Array(this.#match.state.rules.pegs).fill(null);
    return new Draft(pegs, this.#stored("empties")[key]);
  }
}
