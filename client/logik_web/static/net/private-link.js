/** A link that makes a browser a player again. Its token is in the fragment, which no server or proxy is sent. */

import { root, sharedRoot } from "./address.js";

const TOKEN = /#player=([\w-]*)/;

/** @param {string} token @param {string} path where it leads @param {string | null} serverUrl */
export const privateLink = (token, path, serverUrl) => `${sharedRoot(serverUrl) ?? root.href}${path}#player=${token}`;

/** @param {string} pasted a token, or a private link */
export const tokenIn = (pasted) => TOKEN.exec(pasted)?.[1] ?? pasted.trim();

/** Takes the token, if there is one, out of the address bar and the tab's history. */
export function takeLinkedToken() {
  const found = TOKEN.exec(location.hash);
  if (found) history.replaceState(null, "", location.pathname + location.search);
  return found?.[1] ?? "";
}
