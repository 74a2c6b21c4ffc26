/**
 * Who has the keyboard on a match's page, and a line that always says so.
 *
 * The owner follows from the focus alone: an open dialog, else the chat or field that has the focus, else the game.
 * Only the player's own click or key moves the focus. Nothing that the server sends does.
 *
 * The game's keys are single letters and digits, so it must not obey text that was meant for the chat. One character
 * that means nothing is a slip, and is only skipped. A second shows that words are being typed. What was typed in the
 * same breath before them, such as the 2 of "2 min", is then taken back, unless it was a whole row. The rest is ignored
 * up to and including the Enter that would have sent it, or until the player pauses and goes back to digits. That may
 * still be the tail of a sentence, so the editor asks before it plays such a row.
 *
 * Words that turn out to be colours, as markers or names, go into the row at their Enter. Another Enter plays it.
 *
 * A row whose first digits were for no move, or for another, is ignored to its end: its tail is not what was meant.
 */

import { beginsRow, readRow } from "../game/notation.js";
import { _, N_, translate } from "../game/translation.js";
import { make, refill, setAttributes } from "../ui/old-dom.js";
import { onKey } from "../ui/shortcuts.js";
import { PEG_KEY } from "./editor/editor.js";

/** @import {Peg} from "../game/messages.js" */
/** @import {Chat} from "./chat/chat.js" */

/**
 * `move` names the move whose row is being made, and `pegs` is a row's length. `press` says whether a key means
 * anything. `isEarly` says that it would place a peg, were there a row to make. `checkpoint` gives a function that takes
 * back what keys do from now on. `doubt` has the row asked about before it is played. `spell` takes a whole row.
 * @typedef {{role: "row" | "replay" | "nothing", move: string, pegs: number, press: (key: string) => boolean,
 *   isEarly: (key: string) => boolean, checkpoint: () => () => void, doubt: () => void,
 *   spell: (pegs: Peg[]) => void}} KeyTaker
 */

/** Keys with less than this between them are typed in one breath. */
const PAUSE_MS = 1000;

const LINES = {
  dialog: N_("Keys go to the dialog."),
  chat: N_("Keys go to the chat. Press Esc to leave it."),
  field: N_("Keys go to the text field."),
  row: N_("Keys go to your row."),
  replay: N_("Keys step through the replay."),
  nothing: "",
};
const NOTICES = {
  slip: N_("That key does nothing here."),
  words: N_("Those keys look like words, so they are ignored. Press Esc to go on."),
  colours: N_("Type the colours, and press Enter to put them in the row."),
  wordsEnded: N_("Those words were neither played nor sent."),
  noRow: N_("You have no row to make now, so those keys are ignored."),
  early: N_("That row was not begun for this move, so it is ignored."),
};

/** While a match loads. @type {KeyTaker} */
const NO_GAME = {
  role: "nothing",
  move: "",
  pegs: Infinity,
  press: () => false,
  isEarly: (key) => /^\d$/.test(key),
  checkpoint: () => () => {},
  doubt: () => {},
  spell: () => {},
};

export class Keyboard {
  element = make("p", { class: "keys-owner", "aria-live": "polite" });
  /** Told when the owner may have changed. */
  onchange = () => {};
  game = NO_GAME;
  #chat;
  /** How many characters of words are being ignored. */
  #ignored = 0;
  /** How many characters ago the obeyed letters began that may yet turn out to begin a word. */
  #letters = 0;
  /**
   * What was obeyed in this breath. `pegs` counts the keys that took a slot, and `move` is what they were for.
   * @type {{pegs: number, move: string, undo: () => void} | null}
   */
  #phrase = null;
  /** The characters of the latest phrase, and of the words that it turned into. */
  #text = "";
  /** Whether the row was gone on with straight from ignored keys. */
  #mixed = false;
  #lastKey = "";
  /** The move that the notice is about. */
  #noticeMove = "";
  #early = false;
  #lastKeyAt = -Infinity;
  /** @type {keyof typeof NOTICES | null} */
  #notice = null;

  /** @param {Chat} chat */
  constructor(chat) {
    this.#chat = chat;
  }

  get owner() {
    if (document.querySelector("dialog[open]")) return "dialog";
    if (this.#chat.hasKeys) return "chat";
    return document.activeElement instanceof HTMLInputElement ? "field" : this.game.role;
  }

  /** Listens for one screen. A word that was begun on the screen before stays a word. @param {AbortSignal} signal */
  resume(signal) {
    this.game = NO_GAME;
    const changed = () => this.onchange();
    onKey((key, typed) => this.#hear(key, typed), signal);
    document.addEventListener("click", () => this.#startAfresh(), { signal });
    document.addEventListener("focusin", changed, { signal });
    document.addEventListener("focusout", ({ relatedTarget }) => relatedTarget || queueMicrotask(changed), { signal });
    document.addEventListener("close", changed, { signal, capture: true });
  }

  update() {
    if (this.game.move !== this.#noticeMove && !this.#ignored) this.#notice = null;
    this.#noticeMove = this.game.move;
    const { owner } = this;
    const inGame = owner === this.game.role;
    const notice = inGame && this.#notice;
    const offersChat = inGame && this.#chat.available && !this.#ignored;
    setAttributes(this.element, { "data-notice": Boolean(notice) && notice !== "colours" });
    const line = notice ? NOTICES[notice] : LINES[owner];
    refill(this.element, line && translate(line), offersChat && [" ", _("Press T to chat.")]);
  }

  /** Says whether it used the key. @param {string} key @param {string} typed */
  #hear(key, typed) {
    if (["Shift", "CapsLock", "Dead"].includes(key)) return false;
    const now = performance.now();
    const paused = now - this.#lastKeyAt > PAUSE_MS;
    if (paused) {
      this.#endPhrase();
      this.#early = false;
    }
    if (this.#ignored && this.#returnsToGame(key, paused)) {
      this.#ignored = 0;
      this.#letters = 0;
      this.#mixed = true;
    }
    this.#keepText(key, typed);
    const used = this.#ignored ? this.#ignore(key) : this.#obey(key);
    if (this.#notice === "words" && this.game.move && beginsRow(this.#text)) this.#notice = "colours";
    this.#lastKey = key;
    this.#lastKeyAt = now;
    this.onchange();
    return used;
  }

  /** @param {string} key @param {string} typed */
  #keepText(key, typed) {
    if (!this.#phrase && !this.#ignored) this.#text = "";
    if (key === "Backspace") this.#text = this.#text.slice(0, -1);
    else if (key.length === 1) this.#text += /\d/.test(key) ? key : typed;
  }

  /** @param {string} key @param {boolean} paused */
  #returnsToGame(key, paused) {
    if (["Enter", "Escape", "Backspace"].includes(key)) return false;
    // A t may end a colour's name, and the rest of a secret must not go to the chat.
    if (this.#notice === "colours" && key === "t") return false;
    if (this.#notice === "slip") return paused || /^(\d|Arrow.+)$/.test(key);
    return paused && /^(\d|t|Arrow.+)$/.test(key);
  }

  /** @param {string} key */
  #obey(key) {
    if (this.#phrase?.pegs && this.#phrase.move !== this.game.move) {
      this.#endPhrase();
      this.#early = true;
    }
    if (this.game.isEarly(key) || (this.#early && (PEG_KEY.test(key) || key === " " || key === "Enter"))) {
      this.#early = key !== "Enter";
      if (this.game.role === "row") this.#notice = this.game.move ? "early" : "noRow";
      else this.#notice = null;
      return true;
    }
    this.#early = false;
    this.#notice = null;
    if (key === "Enter" && this.#mixed) this.game.doubt();
    if (key === "Enter" || key === "Escape") this.#mixed = false;
    const beginsLaterWord = this.#phrase !== null && this.#lastKey === " ";
    this.#follow(key);

    // Both letters of a marker can be keys, as in the French Rs.
    if (this.#letters > 1 && readRow(this.#text)) this.#beginIgnoring();
    else if (key === "t" && this.#chat.available && !beginsLaterWord) {
      this.#endPhrase();
      this.#chat.focus();
    } else if (this.game.press(key)) return true;
    else if (key.length === 1 && !/[\d ?]/.test(key)) this.#beginIgnoring();
    else return false;
    return true;
  }

  /** Keeps count of the phrase, before the game acts on its next key. @param {string} key */
  #follow(key) {
    if (key.length > 1) return this.#endPhrase();
    if (/\d/.test(key)) this.#letters = 0;
    else if (this.#letters || /[a-z]/.test(key)) this.#letters++;
    if (key === " ") return;
    this.#phrase ??= { pegs: 0, move: this.game.move, undo: this.game.checkpoint() };
    if (PEG_KEY.test(key)) this.#phrase.pegs++;
    if (this.#phrase.pegs < this.game.pegs) return;
    // A whole row is no part of a sentence.
    this.#mixed = false;
    this.#endPhrase();
  }

  #beginIgnoring() {
    this.#ignored = Math.max(this.#letters, 1);
    if (this.#ignored > 1) this.#takeBackWords();
    else this.#notice = "slip";
    // A button with the focus would take the spaces and the Enter for itself.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  /** @param {string} key */
  #ignore(key) {
    if (key.length === 1 || key === "Enter") this.#takeBackWords();
    if (key.length === 1) this.#ignored++;
    else if (key === "Backspace") this.#ignored--;
    else if (key === "Enter" || key === "Escape") this.#ignored = 0;
    else return false;
    if (this.#ignored) return true;
    this.#endPhrase();
    if (key === "Enter") this.#endWords();
    else this.#notice = null;
    return true;
  }

  #endWords() {
    const row = this.game.move ? readRow(this.#text) : null;
    this.#notice = row ? null : "wordsEnded";
    if (!row) return;
    this.#mixed = false;
    this.game.spell(row);
  }

  #takeBackWords() {
    this.#phrase?.undo();
    this.#endPhrase();
    this.#notice = "words";
  }

  #endPhrase() {
    this.#phrase = null;
    this.#letters = 0;
  }

  #startAfresh() {
    this.#ignored = 0;
    this.#endPhrase();
    this.#mixed = false;
    this.#early = false;
    this.#notice = null;
    this.onchange();
  }
}
