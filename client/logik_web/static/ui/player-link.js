/** A player's name, which leads to their profile. */

import { isServersBot } from "../game/concepts.js";
import { playerName } from "../game/wording.js";
import { link } from "./controls.js";
import { make } from "./dom.js";

/** @import {Child} from "./dom.js" */

/**
 * It is plain text for the server's bots, and for a player who has no tag any more. Never put it inside a link or a
 * button.
 * @param {Player | null} player @param {Child} label
 */
export function playerLink(player, label = make("span", { translate: "no" }, playerName(player))) {
  if (!player?.tag || isServersBot(player)) return make("span", "", label);
  return link(`p/${encodeURIComponent(player.tag)}`, "player-link", label);
}
