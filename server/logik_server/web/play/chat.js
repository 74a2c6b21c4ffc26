/** A match's chat. */

import { tables } from "../game/tables.js";
import { isolated, playerName, tag } from "../game/wording.js";
import { tab } from "../net/saved.js";
import { named } from "../parts/account.js";
import { button, form } from "../parts/controls.js";
import { fill, h, set } from "../parts/dom.js";

/** @import {ChatLine} from "../game/messages.js" */
/** @import {Match} from "../net/match.js" */

export class Chat {
  #match;
  #muted = tab.get("muted", false);
  /** @type {ChatLine | undefined} */
  #last;
  #log = h("div", { class: "log", role: "log", tabindex: 0, "aria-label": "Messages" });
  #input = h("input", {
    "aria-label": "Message",
    placeholder: "Say something",
    maxlength: tables.most.chat,
    autocomplete: "off",
    dir: "auto",
  });
  #mute = button("", () => this.#setMuted(!this.#muted), { class: "plain" });
  #body = h(
    "div",
    "stack",
    this.#log,
    form(() => this.#say(), h("div", "inline", this.#input, h("button", "", "Send"))),
  );
  element = h(
    "section",
    { class: "card chat", "aria-label": "Chat" },
    h("div", "heading", h("h2", "", "Chat"), this.#mute),
    this.#body,
  );

  /** @param {Match} match @param {AbortSignal} signal */
  constructor(match, signal) {
    this.#match = match;
    const { client } = match;
    set(this.element, { hidden: !client.welcome.server.features.includes("chat") });
    set(this.#input, { onkeydown: ({ key }) => key === "Escape" && this.#input.blur() });
    // Muting belongs to a connection.
    const muteAgain = () => this.#muted && client.request("mute");
    client.listen(({ type }) => type === "connected" && muteAgain(), signal);
    muteAgain();
  }

  focus() {
    this.#input.focus();
  }

  update() {
    const { chat } = this.#match.state;
    set(this.#body, { hidden: this.#muted });
    this.#mute.textContent = this.#muted ? "Unmute" : "Mute";
    if (chat.at(-1) === this.#last) return;
    // Only new lines are added, since a screen reader reads out whatever is.
    const known = this.#last ? chat.indexOf(this.#last) : -1;
    if (known < 0) fill(this.#log);
    this.#log.append(...chat.slice(known + 1).map(line));
    this.#log.scrollTop = this.#log.scrollHeight;
    this.#last = chat.at(-1);
  }

  async #say() {
    const text = this.#input.value;
    if (!text.trim() || !(await named(this.#match.client))) return;
    await this.#match.ask("chat", { text });
    if (this.#input.value === text) this.#input.value = "";
  }

  /** @param {boolean} muted */
  #setMuted(muted) {
    this.#muted = muted;
    tab.set("muted", muted);
    this.update();
    return this.#match.client.request("mute", { muted });
  }
}

/** @param {ChatLine} said */
function line({ player, seat, text }) {
  const speaker = h("b", "", h("bdi", "", playerName(player)));
  return h(
    "p",
    "",
    speaker,
    seat === null && h("small", "", `${tag(player)}, watching`),
    " ",
    h("bdi", "", isolated(text)),
  );
}
