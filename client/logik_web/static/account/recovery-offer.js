/** Offers a recovery code to a player who has something to lose: a rating, or a match that can outlast the storage. */

import { isOneSitting, longestMove } from "../game/concepts.js";
import { unlessRefused } from "../net/socket.js";
import { redraw } from "../ui/dom.js";
import { recoveryOffer } from "./codes.js";

/** @import {Client} from "../net/client.js" */

/** @param {State} state */
export function isLong({ settings, players, seat, result }) {
  if (result) return false;
  if (longestMove(settings) !== null) return !isOneSitting(settings);
  return players.some((player, other) => other !== seat && !player?.bot);
}

/**
 * The offer is in the header, where it moves nothing and takes no key.
 * @param {Client} client @param {string} id the match on screen @param {AbortSignal} signal
 */
export function offerRecoveryCode(client, id, signal) {
  /** @param {State} state */
  async function consider(state) {
    if (state.seat === null || !(state.rated || isLong(state))) return;
    // Firefox asks the player about this, which a short clock leaves no time for.
    if (isLong(state)) navigator.storage?.persist?.().catch(() => {});
    const reply = await unlessRefused(client.request("devices", {}, signal));
    if (!reply || signal.aborted) return;
    recoveryOffer.isShown = !reply.devices.some((each) => each.recovery);
    redraw();
  }
  client.listen((heard) => heard.type === "state" && heard.match === id && consider(heard), signal);
  signal.addEventListener("abort", () => {
    recoveryOffer.isShown = false;
  });
}
