/** The field that names whom to challenge. */

import { N_ } from "../game/translation.js";
import { ownRefusal } from "../net/socket.js";
import { asTyped, findPlayer, playerWithTag } from "../ui/find-player.js";

/** @import {Client} from "../net/client.js" */

/** @param {Client} client @param {string} typed @param {AbortSignal} signal */
export function findOpponent(client, typed, signal) {
  if (!typed.trim()) throw ownRefusal("bad_settings", N_("Give a player's name or tag, such as Ada or Ada#k3v7."));
  const oneself = { tag: client.player?.tag, objection: N_("You cannot challenge yourself.") };
  return findPlayer(client, typed, oneself, signal);
}

/**
 * Fills in whom the address names: their tag at once, and their name too when the server has given it.
 * @param {Client} client @param {HTMLInputElement} input @param {string} tag @param {AbortSignal} signal
 */
export async function fillInOpponent(client, input, tag, signal) {
  input.value = tag;
  const player = await playerWithTag(client, tag, signal);
  if (!player || input.value !== tag || signal.aborted) return null;
  input.value = asTyped(player);
  return player;
}
