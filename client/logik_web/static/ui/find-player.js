/** Finds the player whom a typed name, a tag or `Name#tag` means. */

import { tables } from "../game/tables.js";
import { _, N_ } from "../game/translation.js";
import { botName, labelOf, quoted } from "../game/wording.js";
import { ownRefusal } from "../net/socket.js";
import { commitButton } from "./controls.js";
import { closed, dialog } from "./dialogs.js";
import { make } from "./dom.js";
import { nameplate } from "./entries.js";

/** @import {Client} from "../net/client.js" */

const LONGEST_QUOTE = 40;

/**
 * It may be one of the server's bots. Asks if the name is not unique. Gives nothing if that question is dismissed.
 * @param {Client} client @param {string} typed
 * @param {{tag: string | undefined, objection: string}} excluded who cannot be meant, with a marked sentence on why
 * @param {AbortSignal} signal
 */
export async function findPlayer(client, typed, excluded, signal) {
  const name = typed.trim();
  const { players, more } = await client.attempt("players", { name }, signal);
  const others = players.filter(({ tag }) => tag !== excluded.tag);
  if (others.length > 1 || more) return choose(others, more, signal);
  if (others.length === 1) return others[0];
  const bot = botTag(name);
  if (bot) return (await client.attempt("profile", { player: bot }, signal)).player;
  if (players.length > 0) throw ownRefusal("no_such_player", excluded.objection);
  const asked = { name: quoted(name, LONGEST_QUOTE) };
  throw ownRefusal("no_such_player", N_("No player has the name or the tag {name}."), asked);
}

/** @param {string} text @returns {string[]} */
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** Of the server's bot with this level or name, in English or in the player's language. @param {string} typed */
function botTag(typed) {
  const padding = wordsOf(`the level bot ${botName("")}`);
  const meant = wordsOf(typed)
    .filter((word) => !padding.includes(word))
    .join(" ");
  const isMeant = (/** @type {string} */ word) => !word.localeCompare(meant, undefined, { sensitivity: "base" });
  const { levelByTag, titles } = tables;
  return Object.entries(levelByTag).find(([tag, level]) =>
    [tag, level, labelOf(titles.levels, level)].some(isMeant),
  )?.[0];
}

/** @param {Client} client @param {string} tag @param {AbortSignal} signal */
export async function playerWithTag(client, tag, signal) {
  const { players } = await client.request("players", { name: `#${tag}` }, signal);
  return players.find((each) => each.tag === tag.toLowerCase());
}

/** What a field is filled in with, so that `findPlayer` finds this player alone. @param {Player} player */
export const asTyped = ({ name, tag }) => `${name}#${tag}`;

/** @param {Player[]} candidates @param {boolean} more @param {AbortSignal} signal */
async function choose(candidates, more, signal) {
  const box = dialog(
    _("Which player?"),
    make("p", "", _("Players see their own tag at the top right of the page.")),
    candidates.map((each) => commitButton(nameplate(each), () => box.close(each.tag), { class: "candidate" })),
    more &&
      make("p", "quiet", _("More players have that name than are shown. Ask the one that you mean for their tag.")),
  );
  const chosen = await closed(box, signal);
  return candidates.find(({ tag }) => tag === chosen);
}
