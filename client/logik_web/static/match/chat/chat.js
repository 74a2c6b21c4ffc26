/**
 * A match's chat. It outlives the screen that shows it: when the screen is rebuilt, or a rematch begins, the same
 * field is put back before another key can arrive, with its text, its caret and, if it had them, the keys.
 */

import { ensurePlayer } from "../../account/dialogs.js";
import { readsAsRow } from "../../game/pegs.js";
import { tables } from "../../game/tables.js";
import { isolated } from "../../game/wording.js";
import { tabStorage } from "../../net/storage.js";
import { button, form } from "../../ui/controls.js";
import { make, refill, setAttributes } from "../../ui/dom.js";
import { Outbox } from "./outbox.js";
import { Transcript } from "./transcript.js";

/** @import {Client} from "../../net/client.js" */
/** @import {Match} from "../../net/match.js" */

export class Chat {
  /** Told when the unread lines, or whether the chat can take the keys, may have changed. */
  onchange = () => {};
  #client;
  #id;
  #speaker;
  /** The match last shown, which is still the old one while a rematch loads. @type {Match | undefined} */
  #match;
  #muted = tabStorage.get("muted", false);
  #hadKeys = false;
  #closing = new AbortController();
  #transcript = new Transcript(() => this.onchange());
  #outbox = new Outbox(
    (text, signal) => this.#deliver(text, signal),
    () => this.#drawUnsent(),
  );
  #unsent = make("div", { class: "unsent", "aria-live": "polite" });
  #input = make("input", {
    "aria-label": "Message",
    placeholder: "Say something",
    maxlength: tables.most.chat,
    autocomplete: "off",
    enterkeyhint: "send",
    dir: "auto",
    oninput: () => this.#edited(),
  });
  #warning = make(
    "div",
    { class: "warning", role: "alert", hidden: true },
    make("p", "", "That reads as a row, so it has not been sent. Your opponent would see it."),
    button("Send it anyway", () => this.#send()),
  );
  #mute = button("", () => this.#setMuted(!this.#muted), { class: "plain" });
  #body = make(
    "div",
    "stack",
    this.#transcript.element,
    form(() => this.#submit(), make("div", "inline", this.#input, make("button", "", "Send"))),
    this.#warning,
    this.#unsent,
  );
  // The card can hold the focus, so that a click anywhere on it leaves the keys with the chat.
  element = make(
    "section",
    { class: "card chat", "aria-label": "Chat", tabindex: -1, hidden: true, onkeydown: (event) => this.#hear(event) },
    make("div", "heading", make("h2", "", "Chat"), this.#mute),
    this.#body,
  );

  /** @param {Client} client @param {string} id the match's */
  constructor(client, id) {
    this.#client = client;
    this.#id = id;
    this.#speaker = client.player?.id;
    const saved = tabStorage.get("saying", { place: "", text: "" });
    if (saved.place === this.#place) this.#input.value = saved.text;
    client.listen(({ type }) => {
      if (type === "switched") this.#outbox.abandon("The connection was replaced, so that may not have been said.");
      if (type === "switched" || type === "connected") this.#muteAgain();
    }, this.#closing.signal);
    this.#muteAgain();
  }

  /** Whether there is a field to type in. */
  get available() {
    return !this.element.hidden && !this.#muted;
  }

  get hasKeys() {
    return this.available && this.element.contains(document.activeElement);
  }

  get unread() {
    return this.#transcript.unread;
  }

  /** Whether that match's screen goes on with this conversation. A guest who takes a name does. @param {string} id */
  continuesIn(id) {
    const sameSpeaker = !this.#speaker || this.#speaker === this.#client.player?.id;
    return sameSpeaker && (id === this.#id || id === this.#match?.state.rematch.next);
  }

  /** Call it once the element is on a screen. @param {string} id @param {AbortSignal} signal the screen's */
  resume(id, signal) {
    this.#id = id;
    this.#speaker = this.#client.player?.id;
    this.#save();
    this.#transcript.scrollToEnd();
    if (this.#hadKeys) this.focus();
    signal.addEventListener("abort", () => {
      this.#hadKeys = this.hasKeys;
    });
  }

  close() {
    this.#closing.abort();
    this.#outbox.abandon("You left the match.");
  }

  focus() {
    this.#input.focus();
  }

  /** Brings the lines into view without taking the keys, which on a phone would cover them. */
  reveal() {
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Match} match */
  update(match) {
    const arrived = match !== this.#match;
    this.#match = match;
    setAttributes(this.element, { hidden: !this.#client.welcome.server.features.includes("chat") });
    this.#drawMuted();
    this.#transcript.update(match);
    // The boards have just been put above it.
    if (arrived && this.hasKeys) this.reveal();
  }

  /** The chat keeps every key but Escape, wherever in it the focus is. @param {KeyboardEvent} event */
  #hear(event) {
    const { key, target, ctrlKey, metaKey } = event;
    if (!this.available) return;
    event.stopPropagation();
    const presses = key === " " && target instanceof HTMLButtonElement;
    if (key === "Escape" && !event.isComposing && target instanceof HTMLElement) target.blur();
    else if (key.length === 1 && !presses && !ctrlKey && !metaKey) this.focus();
  }

  /** A row typed here by mistake would give a secret away, and Enter is part of that mistake, however often pressed. */
  async #submit() {
    this.focus();
    const state = this.#match?.state;
    const hasSecrets =
      state && state.seat !== null && state.players.length > 1 && (!state.result || state.rematch.next);
    if (hasSecrets && readsAsRow(state.rules, this.#input.value)) {
      setAttributes(this.#warning, { hidden: false });
      this.#warning.scrollIntoView({ block: "nearest" });
    } else await this.#send();
  }

  async #send() {
    if (!this.#input.value.trim()) return;
    if (!this.#client.player && !(await ensurePlayer(this.#client))) return;
    this.focus();
    this.#outbox.add(this.#input.value);
    this.#input.value = "";
    this.#edited();
  }

  /**
   * The server keeps chat only while a match has an audience. So a line written during an outage waits for the news
   * of the connection, on which the match is watched again, and does not go out ahead of that.
   * @param {string} text @param {AbortSignal} signal
   */
  async #deliver(text, signal) {
    if (!this.#client.connected) {
      const waiting = new AbortController();
      await new Promise((resolve) =>
        this.#client.listen(() => this.#client.connected && resolve(null), waiting.signal),
      );
      waiting.abort();
    }
    await this.#client.request("chat", { match: this.#id, text }, signal);
  }

  #edited() {
    setAttributes(this.#warning, { hidden: true });
    this.#save();
  }

  get #place() {
    return `${this.#id}/${this.#speaker ?? ""}`;
  }

  #save() {
    tabStorage.set("saying", { place: this.#place, text: this.#input.value });
  }

  #drawUnsent() {
    const { lines, limited } = this.#outbox;
    const waiting = limited ? "Waiting: the server takes only so many lines a minute." : "Sending…";
    refill(
      this.#unsent,
      lines.map(({ text, problem }) =>
        make(
          "p",
          "",
          make("bdi", "", isolated(text)),
          " ",
          make("small", problem && "problem", isolated(problem) || waiting),
        ),
      ),
    );
  }

  #drawMuted() {
    setAttributes(this.#body, { hidden: this.#muted });
    refill(this.#mute, this.#muted ? "Unmute" : "Mute");
  }

  /** @param {boolean} muted */
  #setMuted(muted) {
    this.#muted = muted;
    tabStorage.set("muted", muted);
    this.#drawMuted();
    this.onchange();
    return this.#client.request("mute", { muted });
  }

  /** Muting belongs to a connection. */
  #muteAgain() {
    if (this.#muted) this.#client.request("mute");
  }
}
