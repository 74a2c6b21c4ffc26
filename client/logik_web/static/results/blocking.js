/** Blocking or reporting a player, and the list of those whom one has blocked. */

import { _ } from "../game/translation.js";
import { card, commitButton } from "../ui/controls.js";
import { make } from "../ui/dom.js";
import { entries, entryButton, linkedNameplate, summary } from "../ui/entries.js";
import { pager } from "../ui/paging.js";

/** @import {PagedList} from "../ui/paging.js" */

/** @typedef {(player: Player, blocked: boolean) => Promise<void>} Block */

function whatItDoes() {
  const words = _(
    "You are never paired with a player whom you block, and get no challenge or chat from them. They are not told.",
  );
  return make("p", "quiet", words);
}

/**
 * The two buttons are on opposite sides, so that neither takes the other's place.
 * @param {Profiled} profile @param {Block} block
 */
export const blockControl = ({ player, blocked }, block) =>
  make(
    "div",
    "blocking",
    blocked && commitButton(_("Unblock"), () => block(player, false)),
    whatItDoes(),
    !blocked && commitButton(_("Block"), () => block(player, true)),
  );

/** @param {() => unknown} report */
export function reportControl(report) {
  const words = _("A report shows the host this name. To report what they said, use the chat of that match.");
  return make("div", "blocking", make("p", "quiet", words), commitButton(_("Report"), report));
}

/** @param {PagedList<{entries: Player[], more: boolean}>} list @param {Block} block */
export function blockedCard(list, block) {
  const lines = list.shown?.entries.map((player) => {
    const unblock = entryButton(_("Unblock"), () => block(player, false));
    return make("li", { class: "entry", key: player.tag }, summary(linkedNameplate(player, "")), unblock);
  });
  return lines && card(_("Blocked players"), whatItDoes(), entries(lines, _("You have blocked nobody.")), pager(list));
}
