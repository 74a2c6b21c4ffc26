/** What has been said, and how much of it the viewer has not had on screen. */

import { isOneSitting } from "../../game/concepts.js";
import { _, ngettext } from "../../game/translation.js";
import { isolated, playerName, tag } from "../../game/wording.js";
import { button } from "../../ui/old-controls.js";
import { classes, make, refill, setAttributes } from "../../ui/old-dom.js";

/** @import {ChatLine} from "../../game/messages.js" */
/** @import {Match} from "../../net/match.js" */
/** @import {Chat} from "./chat.js" */

/** The share of the log that must be on the screen for its last line to count as seen. */
const IN_VIEW = 0.9;

export class Transcript {
  element = make("div", { class: "log", role: "log", tabindex: 0, "aria-label": _("Messages") });
  /** Others' lines that came while the log was off the screen. @type {ChatLine[]} */
  unread = [];
  /** @type {Match | undefined} */
  #match;
  /** @type {Map<ChatLine, HTMLElement>} */
  #drawn = new Map();
  #inView = false;

  /** @param {() => void} read told when the unread lines come into view */
  constructor(read) {
    const observer = new IntersectionObserver(
      (entries) => {
        this.#inView = entries[entries.length - 1].intersectionRatio >= IN_VIEW;
        if (!this.#inView) return;
        this.unread = [];
        read();
      },
      { threshold: IN_VIEW },
    );
    observer.observe(this.element);
  }

  /** Only new lines are added, since a screen reader reads out whatever is. @param {Match} match */
  update(match) {
    const arriving = match === this.#match;
    if (!arriving) this.#turnTo(match);
    const { chat } = match.state;
    const awaiting = arriving ? chat : unanswered(match);
    for (const [line, element] of this.#drawn) {
      if (chat.includes(line)) continue;
      element.remove();
      this.#drawn.delete(line);
    }
    for (const line of chat.filter((each) => !this.#drawn.has(each))) {
      const own = line.player.id === match.client.player?.id;
      const element = drawLine(line, own);
      this.#drawn.set(line, element);
      const next = chat.slice(chat.indexOf(line) + 1).find((each) => this.#drawn.has(each));
      this.element.insertBefore(element, (next && this.#drawn.get(next)) ?? null);
      this.scrollToEnd();
      if (awaiting.includes(line) && !own && !this.#inView) this.unread.push(line);
    }
  }

  scrollToEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }

  /**
   * A rematch's lines follow those of the match before. The same match, followed anew, brings its own again.
   * @param {Match} match
   */
  #turnTo(match) {
    if (match.id !== this.#match?.id) this.#drawn.clear();
    this.#match = match;
  }
}

/** In a match that is played over days, what was said since the player last spoke. @param {Match} match */
function unanswered({ state: { chat, seat, prompt, settings } }) {
  if (seat === null || !prompt || isOneSitting(settings)) return [];
  return chat.slice(chat.map((line) => line.seat).lastIndexOf(seat) + 1);
}

/** Names need not be unique, so a speaker always has their tag. @param {ChatLine} said @param {boolean} own */
function drawLine({ player, seat, text }, own) {
  return make(
    "p",
    classes(own && "own"),
    make("b", "", make("bdi", "", playerName(player))),
    make("small", "", seat === null ? _("{name}, watching", { name: tag(player) }) : tag(player)),
    " ",
    make("bdi", "", isolated(text)),
  );
}

/** Says beside the boards that chat has come, where the chat itself is off the screen. @param {Chat} chat */
export function unreadNotice(chat) {
  const element = button("", () => chat.reveal());
  function update() {
    const latest = chat.unread.at(-1);
    setAttributes(element, { hidden: !chat.available, class: latest ? "to-chat primary" : "to-chat plain" });
    if (!latest) refill(element, _("Show the chat"));
    else {
      const preview = `${playerName(latest.player)}: ${isolated(latest.text)}`;
      refill(
        element,
        ngettext("{count} new message", "{count} new messages", chat.unread.length),
        " · ",
        make("span", "", preview),
      );
    }
  }
  return { element, update };
}
