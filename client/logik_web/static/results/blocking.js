/** Blocking a player, and the list of those whom one has blocked. */

import { _ } from "../game/translation.js";
import { entries, linkedNameplate } from "../ui/entries.js";
import { button, card } from "../ui/old-controls.js";
import { make, refill } from "../ui/old-dom.js";
import { Paging } from "../ui/paging.js";

/** @import {Player} from "../game/messages.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

const whatItDoes = () =>
  _("You are never paired with a player whom you block, and get no challenge or chat from them. They are not told.");

/** @param {ScreenContext} context @param {Player} player @param {boolean} blocked @param {() => unknown} reload */
function blockButton({ client, signal }, player, blocked, reload) {
  async function toggle() {
    await client.attempt("block", { player: player.tag, blocked: !blocked }, signal);
    reload();
  }
  return button(blocked ? _("Unblock") : _("Block"), toggle, { "data-key": "block" });
}

/** @param {ScreenContext} context @param {Player} player @param {boolean} blocked @param {() => unknown} reload */
export const blockControl = (context, player, blocked, reload) =>
  make("div", "inline blocking", make("p", "quiet", whatItDoes()), blockButton(context, player, blocked, reload));

/** It is empty until `load` is called. @param {ScreenContext} context */
export function blockedList(context) {
  const { client, signal } = context;
  const element = make("div", { class: "stack", tabindex: -1 });
  const paging = new Paging("blocked", load);

  /** @param {Player} player */
  function entry(player) {
    const who = make("span", "summary", make("span", "", linkedNameplate(player, "")));
    return make("li", { class: "entry", "data-key": player.tag }, who, blockButton(context, player, true, load));
  }

  async function load() {
    const { page } = paging;
    const { players, more } = await client.request("blocked", { page }, signal);
    if (signal.aborted || !paging.accepts(page, players)) return;
    const list = entries(players.map(entry), _("You have blocked nobody."));
    refill(element, card(_("Blocked players"), make("p", "quiet", whatItDoes()), list, paging.buttons(more)));
  }
  return { element, load };
}
