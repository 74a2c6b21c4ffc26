/** Sends a report to the host, and says so. */

import { _ } from "../game/translation.js";
import { taggedName } from "../game/wording.js";
import { toast } from "./dialogs.js";

/** @import {Client} from "../net/client.js" */

/**
 * The host gets the player's name, and the chat of each of the `matches`.
 * @param {Client} client @param {Player} player @param {(string | null)[]} matches @param {string} text the reason
 */
export async function report(client, player, matches = [null], text = "") {
  for (const match of matches) await client.attempt("report", { player: player.tag, match, text });
  toast(_("The host has your report about {name}.", { name: taggedName(player) })).classList.add("done");
}
