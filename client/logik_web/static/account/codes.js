/** Signing in with a code or a token. A link has it in the fragment, which no server or proxy is sent. */

import { helloKey, playerTagged, retire, save } from "../net/players.js";
import { orRefusal, Refusal } from "../net/socket.js";
import { screenStorage } from "../net/storage.js";

/** @import {Client} from "../net/client.js" */

const IN_LINK = /#player=([\w-]*)/;
/** A code has no i, l, o or u, and hardly ever lacks a digit. */
const BARE = /^((?=.*\d)[0-9a-hjkmnp-tv-z]{20}|[0-9a-f]{48})$/;
const IN_GROUPS = /^\W*\w{4}(-\w{4}){4}\W*$/;

/** Whether the header offers a recovery code. */
export const recoveryOffer = { isShown: false };

/** @param {string} text */
export const holdsSecret = (text) => IN_LINK.test(text) || IN_GROUPS.test(text) || BARE.test(secretIn(text));

/** In one spelling, however it was copied. @param {string} pasted a code, a token or a link */
export const secretIn = (pasted) => (IN_LINK.exec(pasted)?.[1] ?? pasted).toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** The secret of the link that led here, or "". It leaves the address bar, but outlasts a reload until `dropLink`. */
export function takeLink() {
  const { hash, pathname, search } = location;
  if (IN_LINK.test(hash)) history.replaceState({ link: secretIn(hash) }, "", pathname + search);
  return screenStorage.get("link", "");
}

export const dropLink = () => screenStorage.set("link", "");

/**
 * Saves the player whose secret it is, and gives their token. A browser that is a device of theirs already stays that
 * one, since the recovery code may depend on it. A copied token gives way, so that it can then be signed out.
 * @param {Client} client @param {string} secret @param {AbortSignal} signal
 */
export async function redeem(client, secret, signal) {
  const welcome = await client.visit({ token: secret, key: helloKey() }, async (visitor) => visitor.welcome, signal);
  const { token, player } = /** @type {{token: string, player: Player}} */ (welcome);
  const isCode = token !== secret;
  const before = playerTagged(player.tag);
  const stays = before?.isOwn && (await works(client, before.token, signal));
  if (stays && isCode && token !== before.token) await signOutItself(client, token, signal);
  const saved = stays ? before : { token, name: player.name, tag: player.tag, isOwn: isCode };
  if (secret !== saved.token) retire(secret);
  save(saved);
  return saved.token;
}

/** @param {Client} client @param {string} token @param {AbortSignal} signal */
async function works(client, token, signal) {
  const reply = await orRefusal(client.attemptAs(token, "ping", {}, signal));
  if (reply instanceof Refusal && reply.code !== "bad_token") throw reply;
  return !(reply instanceof Refusal);
}

/** @param {Client} client @param {string} token @param {AbortSignal} signal */
async function signOutItself(client, token, signal) {
  const { devices } = await client.attemptAs(token, "devices", {}, signal);
  await client.attemptAs(token, "sign_out", { device: devices[0].device }, signal);
}
