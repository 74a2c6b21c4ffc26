/** Writing a line of chat: the field, the warning that it reads as a row, and the lines that have yet to go. */

import { ensurePlayer } from "../../account/dialogs.js";
import { holdsRow } from "../../game/notation.js";
import { tables } from "../../game/tables.js";
import { _ } from "../../game/translation.js";
import { isolated } from "../../game/wording.js";
import { playerStorage } from "../../net/players.js";
import { button, form } from "../../ui/old-controls.js";
import { make, refill, setAttributes } from "../../ui/old-dom.js";
import { Outbox } from "./outbox.js";

/** @import {Client} from "../../net/client.js" */
/** @import {Match} from "../../net/match.js" */

export class Composer {
  /** The match whose secrets a line could give away. @type {Match | undefined} */
  match;
  #client;
  #outbox = new Outbox(
    (text, signal) => this.#deliver(text, signal),
    () => this.#drawUnsent(),
  );
  #unsent = make("div", { class: "unsent", "aria-live": "polite" });
  #input = make("input", {
    "aria-label": _("Message"),
    placeholder: _("Say something"),
    maxlength: tables.most.chat,
    autocomplete: "off",
    enterkeyhint: "send",
    dir: "auto",
    oninput: () => this.#edited(),
  });
  #warning = make(
    "div",
    { class: "warning", role: "alert", hidden: true },
    make("p", "", _("That reads as a row, so it has not been sent. Your opponent would see it.")),
    button(_("Send it anyway"), () => this.#send()),
  );
  elements = [
    form(() => this.#submit(), make("div", "inline", this.#input, make("button", "", _("Send")))),
    this.#warning,
    this.#unsent,
  ];

  /** @param {Client} client @param {string} matchId */
  constructor(client, matchId) {
    this.#client = client;
    this.matchId = matchId;
    this.speaker = client.player?.id;
    const saved = playerStorage.get("saying", { place: "", text: "" });
    if (saved.place === this.#place) this.#input.value = saved.text;
  }

  /** The text goes along, to a rematch or to the name that a guest has taken. @param {string} matchId */
  moveTo(matchId) {
    this.matchId = matchId;
    this.speaker = this.#client.player?.id;
    this.#save();
  }

  focus() {
    this.#input.focus();
  }

  /** Gives up every line that is waiting. @param {string} problem */
  abandon(problem) {
    this.#outbox.abandon(problem);
  }

  /** A row typed here by mistake would give a secret away, and Enter is part of that mistake, however often pressed. */
  async #submit() {
    this.focus();
    const state = this.match?.state;
    const hasSecrets =
      state && state.seat !== null && state.players.length > 1 && (!state.result || state.rematch.next);
    if (hasSecrets && holdsRow(state.rules, this.#input.value)) {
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
    await this.#client.request("chat", { match: this.matchId, text }, signal);
  }

  #edited() {
    setAttributes(this.#warning, { hidden: true });
    this.#save();
  }

  get #place() {
    return `${this.matchId}/${this.speaker ?? ""}`;
  }

  #save() {
    playerStorage.set("saying", { place: this.#place, text: this.#input.value });
  }

  #drawUnsent() {
    const { lines, limited } = this.#outbox;
    const waiting = limited ? _("Waiting: the server takes only so many lines a minute.") : _("Sending…");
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
}
