/**
 * Who has the keyboard on a match's page, and a line that always says so.
 *
 * The owner follows from the focus alone: an open dialog, else the chat or field that has the focus, else the game.
 * Only the player's own click or key moves the focus. Nothing that the server sends does.
 *
 * The game's keys are single letters and digits, so it must not obey text that was meant for the chat. The first
 * character that means nothing shows that words are being typed. What the word's first letters did is then taken
 * back, and all is ignored up to and including the Enter that would have sent it. Likewise, a row whose first digits
 * came before the move was due is ignored to its end, since its tail alone is not what the player meant.
 */

import { _, N_, translate } from "../game/translation.js";
import { make, refill, setAttributes } from "../ui/dom.js";
import { onKey } from "../ui/shortcuts.js";

/** @import {Chat} from "./chat/chat.js" */

/**
 * `press` says whether a key means anything. `isEarly` says that it would place a peg, were a move due.
 * `checkpoint` gives a function that takes back what keys do from now on.
 * @typedef {{role: "row" | "replay" | "nothing", press: (key: string) => boolean, isEarly: (key: string) => boolean,
 *   checkpoint: () => () => void}} KeyTaker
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
  words: N_("Those keys look like words, so they are ignored. Press Esc to go on."),
  wordsEnded: N_("Those words were neither played nor sent."),
  early: N_("No move was due when you began that row, so it is ignored."),
};

/** While a match loads. @type {KeyTaker} */
const NO_GAME = { role: "nothing", press: () => false, isEarly: (key) => /^\d$/.test(key), checkpoint: () => () => {} };

export class Keyboard {
  element = make("p", { class: "keys-owner", "aria-live": "polite" });
  /** Told when the owner may have changed. */
  onchange = () => {};
  game = NO_GAME;
  #chat;
  /** How many characters of words are being ignored. */
  #ignored = 0;
  /**
   * Letters that were obeyed, and may yet turn out to begin a word.
   * @type {{length: number, undo: () => void} | null}
   */
  #prefix = null;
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
    onKey((key) => this.#hear(key), signal);
    document.addEventListener("click", () => this.#startAfresh(), { signal });
    document.addEventListener("focusin", changed, { signal });
    document.addEventListener("focusout", ({ relatedTarget }) => relatedTarget || queueMicrotask(changed), { signal });
    document.addEventListener("close", changed, { signal, capture: true });
  }

  update() {
    const { owner } = this;
    const inGame = owner === this.game.role;
    const notice = inGame && this.#notice;
    const offersChat = inGame && this.#chat.available && !this.#ignored;
    setAttributes(this.element, { "data-notice": Boolean(notice) });
    const line = notice ? NOTICES[notice] : LINES[owner];
    refill(this.element, line && translate(line), offersChat && [" ", _("Press T to chat.")]);
  }

  /** Says whether it used the key. @param {string} key */
  #hear(key) {
    if (["Shift", "CapsLock", "Dead"].includes(key)) return false;
    const now = performance.now();
    if (now - this.#lastKeyAt > PAUSE_MS) {
      this.#prefix = null;
      this.#early = false;
    }
    this.#lastKeyAt = now;
    const used = this.#ignored ? this.#ignore(key) : this.#obey(key);
    this.onchange();
    return used;
  }

  /** @param {string} key */
  #obey(key) {
    if (this.game.isEarly(key) || (this.#early && /^([\d -]|Enter)$/.test(key))) {
      this.#early = key !== "Enter";
      this.#notice = this.game.role === "row" ? "early" : null;
      return true;
    }
    this.#early = false;
    this.#notice = null;
    const isLetter = /^[a-z]$/.test(key);
    if (isLetter) this.#prefix ??= { length: 0, undo: this.game.checkpoint() };
    else if (/^\d$/.test(key) || key.length > 1) this.#prefix = null;
    if (this.#prefix) this.#prefix.length++;

    if (key === "t" && this.#chat.available) this.#chat.focus();
    else if (this.game.press(key)) return true;
    else if (key.length === 1 && !/[\d ?]/.test(key)) this.#beginWords();
    else return false;
    return true;
  }

  #beginWords() {
    this.#ignored = this.#prefix?.length ?? 1;
    this.#prefix?.undo();
    this.#prefix = null;
    this.#notice = "words";
    // A button with the focus would take the spaces and the Enter for itself.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  /** @param {string} key */
  #ignore(key) {
    if (key.length === 1) this.#ignored++;
    else if (key === "Backspace") this.#ignored--;
    else if (key === "Enter" || key === "Escape") this.#ignored = 0;
    else return false;
    if (!this.#ignored) this.#notice = key === "Enter" ? "wordsEnded" : null;
    return true;
  }

  #startAfresh() {
    this.#ignored = 0;
    this.#prefix = null;
    this.#early = false;
    this.#notice = null;
    this.onchange();
  }
}
