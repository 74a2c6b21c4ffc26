/** Which of a player's tabs they used last. That one alone rings, and goes to a match that has begun. */

import { requestKey } from "./client.js";
import { browserStorage } from "./storage.js";

/** @import {Client} from "./client.js" */

/** A tab that crashes leaves its entry behind. */
const MOST_TABS = 50;
const OWN_ID = requestKey();

/** The one used last comes first. @returns {{id: string, tag: string}[]} */
const tabs = () => browserStorage.get("tabs", []);
const otherTabs = () => tabs().filter(({ id }) => id !== OWN_ID);

/** @param {Client} client */
export function isLastUsedTab(client) {
  const last = tabs().find(({ tag }) => tag === client.player?.tag);
  return !last || last.id === OWN_ID;
}

/** @param {Client} client */
export function trackTabUse(client) {
  function note() {
    const own = { id: OWN_ID, tag: client.player?.tag ?? "" };
    const inOrder = document.hidden ? [...otherTabs(), own] : [own, ...otherTabs()];
    browserStorage.set("tabs", inOrder.slice(0, MOST_TABS));
  }
  const noteUse = () => tabs()[0]?.id === OWN_ID || note();
  if (client.player) note();
  client.listen(({ type }) => type === "switched" && note());
  for (const type of ["focus", "pageshow", "pointerdown", "keydown"])
    addEventListener(type, noteUse, { capture: true });
  addEventListener("pagehide", () => browserStorage.set("tabs", otherTabs()));
}
