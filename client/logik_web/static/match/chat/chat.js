/**
 * A match's chat. It outlives the screen that shows it: when the screen is rebuilt, or a rematch begins, the same
 * field is put back before another key can arrive, with its text, its caret and, if it had them, the keys.
 */

import { _ } from "../../game/translation.js";
import { tabStorage } from "../../net/storage.js";
import { button } from "../../ui/old-controls.js";
import { make, refill, setAttributes } from "../../ui/old-dom.js";
import { Composer } from "./composer.js";
import { Transcript } from "./transcript.js";

/** @import {Client} from "../../net/client.js" */
/** @import {Match} from "../../net/match.js" */

export class Chat {
  /** Told when the unread lines, or whether the chat can take the keys, may have changed. */
  onchange = () => {};
  #client;
  #composer;
  /** The match last shown, which is still the old one while a rematch loads. @type {Match | undefined} */
  #match;
  #muted = tabStorage.get("muted", false);
  #hadKeys = false;
  #closing = new AbortController();
  #transcript = new Transcript(() => this.onchange());
  #mute = button("", () => this.#setMuted(!this.#muted), { class: "plain" });
  #body = make("div", "stack", this.#transcript.element);
  // The card can hold the focus, so that a click anywhere on it leaves the keys with the chat.
  element = make(
    "section",
    {
      class: "card chat",
      "aria-label": _("Chat"),
      tabindex: -1,
      hidden: true,
      onkeydown: (event) => this.#hear(event),
    },
    make("div", "heading", make("h2", "", _("Chat")), this.#mute),
    this.#body,
  );

  /** @param {Client} client @param {string} id the match's */
  constructor(client, id) {
    this.#client = client;
    this.#composer = new Composer(client, id);
    this.#body.append(...this.#composer.elements);
    client.listen(({ type }) => {
      if (type === "switched") this.#composer.abandon(_("The connection dropped, so that may not have been said."));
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
    const { speaker, matchId } = this.#composer;
    const sameSpeaker = !speaker || speaker === this.#client.player?.id;
    return sameSpeaker && (id === matchId || id === this.#match?.state.rematch.next);
  }

  /** Call it once the element is on a screen. @param {string} id @param {AbortSignal} signal the screen's */
  resume(id, signal) {
    this.#composer.moveTo(id);
    this.#transcript.scrollToEnd();
    if (this.#hadKeys) this.focus();
    signal.addEventListener("abort", () => {
      this.#hadKeys = this.hasKeys;
    });
  }

  /** For when the same chat is drawn in another language. The lines that wait are still sent. */
  giveWay() {
    this.#closing.abort();
  }

  close() {
    this.giveWay();
    this.#composer.abandon(_("You left the match."));
  }

  focus() {
    this.#composer.focus();
  }

  /** Brings the lines into view without taking the keys, which on a phone would cover them. */
  reveal() {
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Match} match */
  update(match) {
    const arrived = match !== this.#match;
    this.#match = match;
    this.#composer.match = match;
    setAttributes(this.element, { hidden: !this.#client.hasChat });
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

  #drawMuted() {
    setAttributes(this.#body, { hidden: this.#muted });
    refill(this.#mute, this.#muted ? _("Unmute") : _("Mute"));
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
