/** Accepting a rematch, on the match's page or in the inbox. */

import { _ } from "../game/translation.js";
import { othersIn } from "../game/wording.js";
import { goToMatch } from "./navigation.js";

/** @import {Client} from "../net/client.js" */

/**
 * Goes to the rematch, or says why it has not begun.
 * @param {Client} client @param {Pick<State, "match" | "players" | "seat">} finished @param {AbortSignal} signal
 */
export async function acceptRematch(client, finished, signal) {
  const { match } = await client.attempt("rematch", { match: finished.match }, signal);
  if (!match) return _("{name} cannot play now, so your offer waits for them.", { name: othersIn(finished, [0, 1]) });
  goToMatch(match);
  return "";
}
