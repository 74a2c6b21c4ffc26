/** A match's chat. It outlives the screen that shows it, so that a sentence goes on into a rematch. */

import { ensurePlayer } from "../../account/dialogs.js";
import { isOneSitting, isServersBot } from "../../game/concepts.js";
import { holdsRow } from "../../game/entry/typed-pegs.js";
import { _ } from "../../game/translation.js";
import { playerName } from "../../game/wording.js";
import { playerStorage } from "../../net/players.js";
import { tabStorage } from "../../net/storage.js";
import { Outbox } from "./outbox.js";

/** @import {Client} from "../../net/client.js" */
/** @import {Match} from "../../net/match.js" */

/** Each is a report of its own, which the host has to read. */
const MOST_MATCHES_REPORTED = 3;

export class Chat {
  isMuted = tabStorage.get("muted", false);
  /** What is in the field, and where the caret was when its screen went. */
  draft = "";
  caret = Infinity;
  /** Whether the draft was held back because it reads as a row. */
  isHeldBack = false;
  hasKeys = false;
  /** Whether the log is on the screen. */
  isInView = false;
  outbox = new Outbox((text, signal) => this.#deliver(text, signal));
  /** The match last shown, which is still the old one while a rematch loads. @type {Match | undefined} */
  #match;
  /** The matches before it. @type {State[]} */
  #earlier = [];
  /** @type {WeakSet<ChatLine>} */
  #seen = new WeakSet();
  #closing = new AbortController();

  /**
   * The same chat, if a guest has only taken a name or a rematch has begun. Otherwise a new one.
   * @param {Chat | undefined} chat @param {Client} client @param {string} id @param {boolean} wasTaken to that match
   */
  static continuing(chat, client, id, wasTaken) {
    const state = chat ? chat.#match?.state : undefined;
    const goesOn = state && (state.match === id || state.rematch.next === id || (wasTaken && state.result));
    if (chat && goesOn && (!chat.speaker || chat.speaker === client.player?.id)) return chat.#moveTo(id);
    if (chat) chat.#closing.abort();
    chat?.outbox.abandon(_("You left the match."));
    return new Chat(client, id);
  }

  /** @param {Client} client @param {string} id the match's */
  constructor(client, id) {
    this.client = client;
    this.id = id;
    this.speaker = client.player?.id;
    const saved = playerStorage.get("saying", { place: "", text: "" });
    if (saved.place === this.#place) this.draft = saved.text;
    client.listen(({ type }) => {
      if (type === "switched") this.outbox.abandon(_("The connection dropped, so that may not have been said."));
      if (type === "switched" || type === "connected") this.#muteAgain();
    }, this.#closing.signal);
    this.#muteAgain();
  }

  get #states() {
    return this.#match ? [...this.#earlier, this.#match.state] : [];
  }

  get lines() {
    return this.#states.flatMap(({ chat }) => chat);
  }

  /** A player has the name that they have now. @param {Player} speaker */
  nameOf(speaker) {
    return playerName(this.#match?.state.players.find((player) => player?.id === speaker.id) ?? speaker);
  }

  /** Whom the viewer can report: this match's players, and whoever has spoken. */
  get others() {
    const met = [...(this.#match?.state.players ?? []), ...this.lines.map(({ player }) => player)];
    const people = met.flatMap((player) => (player?.tag && !isServersBot(player) ? player : []));
    const distinct = [...new Map(people.map((player) => [player.id, player])).values()];
    return this.speaker ? distinct.filter(({ id }) => id !== this.speaker) : [];
  }

  /** The latest matches in which they were heard, or else this one. @param {Player} player */
  evidenceOn({ id }) {
    const heardIn = this.#states.filter(({ chat }) => chat.some(({ player }) => player.id === id));
    return heardIn.length > 0 ? heardIn.slice(-MOST_MATCHES_REPORTED).map(({ match }) => match) : [this.id];
  }

  /** Others' lines that have come while the log was off the screen. */
  get unread() {
    if (this.isInView) for (const line of this.lines) this.#seen.add(line);
    return this.lines.filter((line) => !this.#seen.has(line) && line.player.id !== this.speaker);
  }

  /** In a match that is played over days, what was said since the player last spoke is news. @param {Match} match */
  turnTo(match) {
    if (match.id !== this.#match?.id) this.#earlier = this.#states;
    this.#match = match;
    this.isInView = false;
    const { chat, seat, prompt, settings } = match.state;
    const isSlow = seat !== null && prompt && !isOneSitting(settings);
    const answered = isSlow ? chat.map((line) => line.seat).lastIndexOf(seat) + 1 : chat.length;
    for (const line of chat.slice(0, answered)) this.#seen.add(line);
  }

  /** @param {string} text */
  write(text) {
    this.draft = text;
    this.isHeldBack = false;
    playerStorage.set("saying", { place: this.#place, text });
  }

  /** A row typed here by mistake would give a secret away, and Enter is part of that mistake, however often pressed. */
  async say(text = this.draft, anyway = false) {
    const state = this.#match?.state;
    const hasSecrets =
      state && state.seat !== null && state.players.length > 1 && (!state.result || state.match !== this.id);
    if (!anyway && hasSecrets && holdsRow(state.rules, text)) {
      this.write(text);
      this.isHeldBack = true;
    } else if (text.trim() && (this.client.player || (await ensurePlayer(this.client)))) {
      this.outbox.add(text);
      if (text === this.draft) this.write("");
    }
  }

  /** @param {boolean} muted */
  setMuted(muted) {
    this.isMuted = muted;
    tabStorage.set("muted", muted);
    return this.client.request("mute", { muted });
  }

  /** Muting belongs to a connection. */
  #muteAgain() {
    if (this.isMuted) this.client.request("mute");
  }

  /** @param {string} id */
  #moveTo(id) {
    this.id = id;
    this.speaker = this.client.player?.id;
    this.write(this.draft);
    return this;
  }

  get #place() {
    return `${this.id}/${this.speaker ?? ""}`;
  }

  /**
   * The server keeps chat only while a match has an audience. So a line written during an outage waits for the news
   * of the connection, on which the match is watched again, and does not go out ahead of that.
   * @param {string} text @param {AbortSignal} signal @returns {Promise<undefined>}
   */
  async #deliver(text, signal) {
    if (!this.client.connected) {
      const waiting = new AbortController();
      await new Promise((resolve) => this.client.listen(() => this.client.connected && resolve(null), waiting.signal));
      waiting.abort();
    }
    await this.client.request("chat", { match: this.id, text }, signal);
  }
}
