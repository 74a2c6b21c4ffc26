/** Keeps a player through a long match, which can outlast the browser's storage: Safari erases it after 7 days away. */

import { privateLinkField } from "../account/private-link.js";
import { isOneSitting, longestMove } from "../game/concepts.js";
import { _ } from "../game/translation.js";
import { matchPath } from "../net/address.js";
import { RecentSet } from "../net/storage.js";
import { dialog } from "../ui/dialogs.js";
import { make } from "../ui/dom.js";

/** @import {State} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */
/** @import {Header} from "./header.js" */

const seen = new RecentSet("private links seen", 100);

/** @param {State} state */
function isLongMatch({ settings, players, seat }) {
  if (longestMove(settings) !== null) return !isOneSitting(settings);
  return players.some((player, other) => other !== seat && !player?.bot);
}

/**
 * Offers the link in the header, where it moves nothing and takes no key, until the player has looked at it.
 * @param {Client} client @param {Header} header @param {string} id the match on screen @param {AbortSignal} signal
 */
export function offerPrivateLink(client, header, id, signal) {
  const seat = `${client.player?.tag} ${id}`;

  function withdraw() {
    header.keepSeat = null;
  }

  function show() {
    seen.add(seat);
    withdraw();
    const why = _(
      "A browser can forget who you are, as Safari does after 7 days away. Keep this link in your notes: it brings you back to this match, on any device.",
    );
    dialog(_("Keep my seat"), make("p", "", why), privateLinkField(client, matchPath(id)));
  }

  client.listen((heard) => {
    if (!("match" in heard) || heard.match !== id) return;
    if (heard.type === "ended" || (heard.type === "state" && heard.result)) return withdraw();
    if (heard.type !== "state" || heard.seat === null || !isLongMatch(heard)) return;
    if (header.keepSeat || seen.has(seat)) return;
    header.keepSeat = show;
    // Firefox asks the player about this, and here the reason is on the screen.
    navigator.storage?.persist?.().catch(() => {});
  }, signal);
  signal.addEventListener("abort", withdraw);
}
