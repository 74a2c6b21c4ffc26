/** The players that this browser knows. Each tab has its own current one, and a new tab starts as the last used. */

import { browser, tab } from "./saved.js";

/** @import {Player} from "../game/messages.js" */

/** @returns {{token: string, name: string, tag: string}[]} */
export const knownPlayers = () => browser.get("players", []);

/** A token, or "" for a guest. */
export const currentToken = () => tab.get("player", browser.get("player", ""));

/** @param {string} token */
export function makeCurrent(token) {
  tab.set("player", token);
  if (token) browser.set("player", token);
}

/** @param {string} token @param {Player} player */
export function remember(token, { name, tag }) {
  browser.set("players", [{ token, name, tag }, ...knownPlayers().filter((each) => each.token !== token)]);
}

/** @param {string} token */
export function forget(token) {
  browser.set(
    "players",
    knownPlayers().filter((each) => each.token !== token),
  );
  if (browser.get("player", "") === token) browser.set("player", "");
}
