/** Moves between screens without loading the page again, so that the connection stays. */

import { joined } from "../game/wording.js";
import { matchPath, root } from "../net/address.js";

/** @import {Client} from "../net/client.js" */
/** @import {Match} from "../net/match.js" */

/**
 * A screen draws into `main` until `signal` says that the viewer has left. It sets `match` if it shows one.
 * @typedef {{client: Client, main: HTMLElement, signal: AbortSignal, match?: Match}} ScreenContext
 * @typedef {(context: ScreenContext, argument?: string) => unknown} Screen
 */

let staying = new AbortController();
addEventListener("popstate", () => {
  staying.abort();
  staying = new AbortController();
});

/** Aborts when the viewer goes elsewhere. Unlike a screen's own signal, it outlasts taking a name. */
export const untilNavigation = () => staying.signal;

/** @param {...unknown} labels those that apply come before the game's name */
export function setTitle(...labels) {
  document.title = joined(" · ", ...labels, "Logik");
}

/** @param {string} path */
export function go(path) {
  history.pushState(null, "", new URL(path, root));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {string} id */
export const goToMatch = (id) => go(matchPath(id));

/** @param {MouseEvent} event */
export function followLink(event) {
  const anchor = /** @type {Element} */ (event.target).closest("a");
  if (!anchor || anchor.target || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(anchor.href);
}
