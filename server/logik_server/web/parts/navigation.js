/** Moves between screens without loading the page again, so that the connection stays. */

import { matchPath, root } from "../net/address.js";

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
