/** Making a code or a guess, by pointer or by keyboard. The row and the notes outlive a reload. */

import { colourName, objection, randomCode, same } from "../../game/pegs.js";
import { tables } from "../../game/tables.js";
import { boardOf } from "../../game/view.js";
import { tabStorage } from "../../net/storage.js";
import { button } from "../../ui/controls.js";
import { classes, make, refill, setAttributes } from "../../ui/dom.js";
import { peg } from "../../ui/pegs.js";
import { Draft } from "./draft.js";

/** @import {Peg} from "../../game/messages.js" */
/** @import {Match} from "../../net/match.js" */

/** Whether the device is worked by finger, and so most likely has no keys. */
const TOUCH = matchMedia("(pointer: coarse)");
const PEG_KEY = /^[\d -]$/;

export class Editor {
  #match;
  #changed;
  /** The move that the draft is for. */
  #move = "";
  /** The round that the notes are for. */
  #round = "";
  /** @type {Set<number>} */
  #crossed = new Set();
  #crossing = false;
  /** How many rows back the arrow keys have gone. */
  #recalled = 0;
  /** The last random row, which another may replace. @type {Peg[]} */
  #drawn = [];
  #problem = "";
  #slots;
  #palette;
  #tools;
  #submit = button("", () => this.#play(), { class: "primary", title: "Enter" });
  #cross = button("Cross off", () => this.#toggleCrossing(), { title: "X" });
  #advice = make("p", { class: "advice", "aria-live": "polite" });
  #spoken = make("p", { class: "unseen", "aria-live": "polite" });
  draft = new Draft([]);
  element = make("section", { class: "dock editor", "aria-label": "Your row", tabindex: -1 });

  /** @param {Match} match @param {() => void} changed */
  constructor(match, changed) {
    this.#match = match;
    this.#changed = changed;
    const { rules } = match.state;
    this.#slots = Array.from({ length: rules.pegs }, (_, slot) => button("", (event) => this.clickSlot(slot, event)));
    this.#palette = tables.colours.slice(0, rules.colours).map(({ key }, colour) =>
      button([peg(colour), make("kbd", "", key)], () => this.#clickColour(colour), {
        oncontextmenu: (event) => {
          event.preventDefault();
          this.#crossOff(colour);
        },
      }),
    );
    this.#tools = [
      button("Erase", () => this.#edit((draft) => draft.backspace()), { title: "Backspace", "data-repeatable": true }),
      button("Random", () => this.#edit(() => this.#draw()), {
        title: "R",
        "data-repeatable": true,
      }),
    ];
    // Where an empty slot is one more colour, a pointer must be able to choose it like one.
    const empty = button([peg(null), make("kbd", "", "-")], () => this.#edit((draft) => draft.type(null)), {
      "aria-label": "empty",
      hidden: rules.empty !== "peg",
    });
    // A click leaves the focus on the editor itself, where Enter submits and does not press that button again.
    setAttributes(this.element, {
      "--pegs": rules.pegs,
      "--colours": rules.colours + Number(!empty.hidden),
      onclick: (event) => event.detail && this.#focus(),
    });
    this.element.append(
      make("div", { class: "slots", "data-repeatable": true }, this.#slots),
      make("div", { class: "palette", "data-repeatable": true }, this.#palette, empty),
      make("div", "buttons", this.#tools, this.#cross, this.#submit),
      this.#advice,
      this.#spoken,
    );
  }

  /** @param {boolean} hidden whether the player's own code is to be covered */
  update(hidden) {
    const { state } = this.#match;
    setAttributes(this.element, { hidden: state.seat === null || !state.prompt });
    if (state.seat === null || !state.prompt) return;
    const { round, turn } = state.prompt;
    this.#restore(`${state.match}/${state.seat}/${round}`, turn);
    const { pegs, slot: picked, held } = this.draft;
    const disabled = !this.#ready;
    const covered = hidden && turn === 0;
    const said = pegs.map((colour) => (covered && colour !== null ? "covered" : colourName(colour)));
    for (const [slot, each] of this.#slots.entries()) {
      setAttributes(each, {
        disabled,
        "aria-pressed": !disabled && slot === picked,
        "aria-label": `Slot ${slot + 1}: ${said[slot]}`,
      });
      refill(each, peg(covered && pegs[slot] !== null ? undefined : pegs[slot]));
    }
    for (const [colour, each] of this.#palette.entries()) {
      const crossed = this.#crossed.has(colour);
      const label = `${colourName(colour)}${crossed ? ", crossed off" : ""}`;
      setAttributes(each, {
        class: classes(crossed && "crossed"),
        "aria-pressed": colour === held,
        "aria-label": label,
      });
    }
    for (const each of [...this.#tools, this.#submit]) setAttributes(each, { disabled });
    setAttributes(this.#cross, { "aria-pressed": this.#crossing });
    refill(this.#submit, turn ? "Guess" : "Set code");
    refill(this.#spoken, !disabled && `${said.join(", ")}${picked === null ? "" : `; slot ${picked + 1}`}`);
  }

  /** @param {boolean} chatting whether the chat has the keys */
  advise(chatting) {
    const problem = chatting ? "" : this.#problem;
    setAttributes(this.#advice, { class: classes("advice", problem && "problem") });
    refill(this.#advice, problem || this.#nextStep(chatting));
  }

  /** Whether the key would place a peg, but that no move is due. @param {string} key */
  isEarly(key) {
    const { state } = this.#match;
    const placing = this.element.hidden ? /^\d$/.test(key) : PEG_KEY.test(key) && !this.#crossing;
    return placing && state.seat !== null && !this.#ready;
  }

  /** Gives a function that puts the row back as it is now, unless its move has passed. */
  checkpoint() {
    const move = this.#move;
    const draft = this.draft.copy();
    const crossing = this.#crossing;
    return () => {
      this.#crossing = crossing;
      if (move !== this.#move) return;
      this.#edit(() => {
        this.draft = draft;
      });
    };
  }

  /** Says whether the key means anything here. @param {string} key */
  press(key) {
    if (this.element.hidden) return false;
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
      r: () => this.#draw(),
    };
    if (colour >= rules.colours) this.#object(`This game has ${rules.colours} colours.`);
    else if (colour >= 0 && this.#crossing) {
      this.#crossing = false;
      this.#crossOff(colour);
    } else if (colour >= 0) this.#edit((draft) => draft.type(colour));
    else if (key === "x" || (key === "Escape" && this.#crossing)) this.#toggleCrossing();
    else if (key === "Enter") this.#play();
    else if (key === "r" && this.#handMade) this.#object("R fills only an empty row. Press Esc to clear yours.");
    else if (key in edits) this.#edit(edits[key]);
    else return false;
    this.#focus();
    return true;
  }

  /** @param {number} slot @param {MouseEvent} event */
  clickSlot(slot, { detail }) {
    this.#edit((draft) => (detail === 2 ? draft.remove(slot) : draft.pickSlot(slot)));
  }

  /** Into the picked slot, or else the one that it came from. @param {number} slot @param {number} colour */
  copyPeg(slot, colour) {
    this.#edit((draft) => {
      if (draft.slot === null) draft.pegs[slot] = colour;
      else draft.pickColour(colour);
    });
    this.#focus();
  }

  /** @param {Peg[]} pegs */
  copyRow(pegs) {
    this.#edit((draft) => draft.fill(pegs));
    this.#focus();
  }

  get #ready() {
    return Boolean(this.#match.due) && !this.#match.sending;
  }

  /** Whether the row holds the player's own work, which one stray letter must not replace. */
  get #handMade() {
    return this.#ready && this.draft.touched && !same(this.draft.pegs, this.#drawn);
  }

  #draw() {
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
  #clickColour(colour) {
    if (this.#crossing) this.#crossOff(colour);
    else this.#edit((draft) => draft.pickColour(colour));
  }

  #toggleCrossing() {
    this.#crossing = !this.#crossing;
    this.#object("");
  }

  /** @param {number} colour */
  #crossOff(colour) {
    if (!this.#crossed.delete(colour)) this.#crossed.add(colour);
    tabStorage.set(`crossed/${this.#round}`, [...this.#crossed]);
    this.#changed();
  }

  /** @param {(draft: Draft) => void} change */
  #edit(change) {
    if (!this.#ready) return;
    change(this.draft);
    tabStorage.set(`draft/${this.#round}`, { [this.#move]: this.draft.pegs });
    this.#object("");
  }

  #play() {
    const { state, due, sending } = this.#match;
    if (!due || sending) return;
    const untouched = this.draft.touched ? "" : "Make a row first. To play no pegs, choose empty for every slot.";
    this.#object(objection(state.rules, this.draft.pegs, due.turn) || untouched);
    if (!this.#problem) this.#match.play(due, [...this.draft.pegs]);
  }

  /** @param {string} problem */
  #object(problem) {
    this.#problem = problem;
    this.#changed();
  }

  /** @param {string} round @param {number} turn */
  #restore(round, turn) {
    if (this.#move === `${round}/${turn}`) return;
    this.#round = round;
    this.#move = `${round}/${turn}`;
    /** @type {Record<string, Peg[]>} */
    const saved = tabStorage.get(`draft/${round}`, {});
    this.draft = new Draft(saved[this.#move] ?? this.#slots.map(() => null));
    this.#crossed = new Set(tabStorage.get(`crossed/${round}`, []));
    this.#recalled = 0;
    this.#problem = "";
  }

  /** @param {boolean} chatting */
  #nextStep(chatting) {
    const { held, slot, pegs } = this.draft;
    if (this.#crossing) return "Pick the colours to cross off, or to bring back.";
    if (!this.#ready) return "";
    if (chatting && !TOUCH.matches) return "You are typing in the chat. Press Esc or click here to make your row.";
    if (held !== null) return `Now pick a slot for ${colourName(held)}.`;
    if (slot !== null) return `Pick a colour for slot ${slot + 1}.`;
    if (!pegs.includes(null)) return "Lock it in, or pick a slot to change.";
    return TOUCH.matches ? "Tap colours to fill the row from the left." : "Click colours, or type their digits.";
  }

  #focus() {
    this.element.focus({ preventScroll: true });
  }
}
