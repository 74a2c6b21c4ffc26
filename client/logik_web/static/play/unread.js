/** Says beside the boards that chat has come, where the chat itself is off the screen. */

import { count, isolated, playerName } from "../game/wording.js";
import { button } from "../parts/controls.js";
import { h, refill, set } from "../parts/dom.js";

/** @import {Chat} from "./chat.js" */

/** @param {Chat} chat */
export function unreadNotice(chat) {
  const element = button("", () => chat.reveal());
  function update() {
    const latest = chat.unread.at(-1);
    set(element, { hidden: !chat.available, class: latest ? "to-chat primary" : "to-chat plain" });
    if (!latest) refill(element, "Show the chat");
    else {
      const preview = `${playerName(latest.player)}: ${isolated(latest.text)}`;
      refill(element, count(chat.unread.length, "new message"), " · ", h("span", "", preview));
    }
  }
  return { element, update };
}
