/**
 * Keeps a player's drafts and notes in the browser, for their latest matches. `forget` removes them with the player.
 * Rows that wait stay with their tab, since no other could take them back.
 */

import { playerStorage } from "../../net/players.js";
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
    load() {
      const kept = all().find(([match]) => match === id)?.[1];
      const [place, waiting] = playerStorage.get("waiting", /** @type {[string, Kept["waiting"]]} */ (["", []]));
      return kept && { ...kept, waiting: place === `${key}/${id}/${kept.round}` ? waiting : [] };
    },
    save(kept) {
      playerStorage.set("waiting", [`${key}/${id}/${kept?.round}`, kept?.waiting ?? []]);
      const others = all().filter(([match]) => match !== id);
      browserStorage.set(key, kept ? [[id, { ...kept, waiting: [] }], ...others].slice(0, MOST_MATCHES) : others);
    },
  };
}
