/** Keeps a player's drafts and notes in the browser, for their latest matches. `forget` removes them with the player. */

import { browserStorage } from "../../net/storage.js";

/** @import {Kept} from "../../game/entry/turns.js" */
/** @import {Match} from "../../net/match.js" */
/** @import {Keeper} from "./moves.js" */

const MOST_MATCHES = 50;

/** @param {Match} match @returns {Keeper} */
export function keeperFor({ client, id }) {
  const key = `entries/${client.player?.tag}`;
  /** The latest first. @returns {[match: string, kept: Kept][]} */
  const all = () => browserStorage.get(key, []);
  return {
    load: () => all().find(([match]) => match === id)?.[1],
    save(kept) {
      const others = all().filter(([match]) => match !== id);
      browserStorage.set(key, kept ? [[id, kept], ...others].slice(0, MOST_MATCHES) : others);
    },
  };
}
