/** A player's name, which leads to their profile. */

import { isServersBot } from "../game/concepts.js";
import { playerName } from "../game/wording.js";
import { link } from "./controls.js";
import { make } from "./dom.js";

/** @import {Player} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */
/** @import {Child} from "./dom.js" */

/** @type {Client | undefined} */
let client;

/** From now on names are links, whenever this client's server has profiles. @param {Client} chosen */
export function linkPlayersFor(chosen) {
  client = chosen;
}

/** @param {string} tag */
const profilePath = (tag) => `p/${encodeURIComponent(tag)}`;

/** Those of the server's bots are not linked to. @param {Player} player */
export const hasProfile = (player) => Boolean(player.tag && !isServersBot(player) && client?.offers("profiles"));

/**
 * It is plain text if there is no profile to lead to. Never put it inside a link or a button.
 * @param {Player | null} player @param {Child} label
 */
export function playerLink(player, label = playerName(player)) {
  if (!player || !hasProfile(player)) return make("span", "", label);
  return link(profilePath(player.tag), "player-link", label);
}
