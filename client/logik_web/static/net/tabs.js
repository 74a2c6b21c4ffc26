/** Which of a player's tabs they used last, and which goes to a match. */

import { matchHere, root } from "./address.js";
import { requestKey } from "./client.js";
import { browserStorage } from "./storage.js";

/** @import {Client} from "./client.js" */

const MOST_TABS = 50;
const ANSWER_MS = 2000;
const OWN_ID = requestKey();

/**
 * The one used last comes first. One that crashes or is put to sleep leaves its entry behind.
 * @returns {{id: string, tag: string, match?: string}[]}
 */
const tabs = () => browserStorage.get("tabs", []);

/** @param {string} gone */
const allBut = (gone) => tabs().filter(({ id }) => id !== gone);

const openChannel = () => new BroadcastChannel(`${root.pathname}tabs`);

/** @param {Client} client */
export function isLastUsedTab(client) {
  const last = tabs().find(({ tag }) => tag === client.player?.tag);
  return !last || last.id === OWN_ID;
}

/**
 * Of the player's live tabs, it is one that shows the match already, or else the one used last.
 * @param {Client} client @param {string} match
 */
export async function isTabFor(client, match) {
  const theirs = tabs().filter(({ tag }) => tag === client.player?.tag);
  const place = theirs.findIndex(({ id }) => id === OWN_ID);
  const rivals = theirs.filter((tab, index) => tab.id !== OWN_ID && (index < place || tab.match === match));
  return rivals.length === 0 || !(await anyAnswers(rivals.map(({ id }) => id)));
}

/** @param {string[]} ids @returns {Promise<boolean>} */
function anyAnswers(ids) {
  const channel = openChannel();
  channel.postMessage({ called: ids });
  return new Promise((resolve) => {
    channel.onmessage = ({ data }) => ids.includes(data.present) && resolve(true);
    setTimeout(resolve, ANSWER_MS, false);
  }).finally(() => channel.close());
}

/** @param {Client} client */
export function trackTabUse(client) {
  function note() {
    const own = { id: OWN_ID, tag: client.player?.tag ?? "", match: matchHere() };
    const place = document.hidden ? tabs().findIndex(({ id }) => id === OWN_ID) : 0;
    const inOrder = allBut(OWN_ID);
    inOrder.splice(place < 0 ? inOrder.length : place, 0, own);
    browserStorage.set("tabs", inOrder.slice(0, MOST_TABS));
  }

  const channel = openChannel();
  channel.onmessage = ({ data }) => data.called?.includes(OWN_ID) && channel.postMessage({ present: OWN_ID });
  const noteUse = () => tabs()[0]?.id === OWN_ID || note();
  if (client.player) note();
  client.listen(({ type }) => type === "switched" && note());
  addEventListener("popstate", note);
  for (const type of ["focus", "pageshow", "pointerdown", "keydown"])
    addEventListener(type, noteUse, { capture: true });
  document.addEventListener("visibilitychange", () => document.hidden || noteUse());
  addEventListener("pagehide", () => browserStorage.set("tabs", allBut(OWN_ID)));
}
