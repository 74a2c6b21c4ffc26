/** Saying `hello`, and what each refusal of it means. */

import { toast } from "../parts/dialogs.js";
import { askPassword } from "../parts/password.js";
import { browser } from "./saved.js";
import { Refusal } from "./wire.js";

/** @import {Welcome} from "../game/messages.js" */
/** @import {Wire} from "./wire.js" */
/** @typedef {{guest: true} | {name: string} | {token: string}} Who */

const PROTOCOL = 1;
const PASSING = ["unavailable", "rate_limited", "server_full"];

/** @type {Record<string, string>} */
const MESSAGES = {
  bad_token: "This server does not know that player's token.",
  unsupported_protocol: "The server has been upgraded. Reload the page.",
};

/** @type {Set<(welcome: Welcome) => unknown>} */
const listeners = new Set();

/** Hears every welcome, since one after an outage may bring a new name. @param {(welcome: Welcome) => unknown} listener */
export const onWelcome = (listener) => listeners.add(listener);

/**
 * Gives null if it is worth trying again, and throws a refusal that will last.
 * @param {Wire} wire @param {Who} who @returns {Promise<Welcome | null>}
 */
export async function greet(wire, who) {
  const password = browser.get("password", "") || null;
  const reply = await wire.ask({ type: "hello", protocol: PROTOCOL, password, ...who });
  if (reply?.type === "ok") {
    const welcome = /** @type {Welcome & typeof reply} */ (reply);
    for (const listener of listeners) listener(welcome);
    return welcome;
  }
  wire.drop();
  if (reply?.code === "password_required" || reply?.code === "bad_password") {
    // Forgotten first, so that reloads do not use up the address's wrong guesses.
    browser.set("password", "");
    browser.set("password", await askPassword(reply.code === "bad_password"));
    return null;
  }
  if (reply && PASSING.includes(reply.code)) toast(reply.message);
  if (!reply || PASSING.includes(reply.code)) return null;
  throw new Refusal({ code: reply.code, message: MESSAGES[reply.code] ?? reply.message });
}
