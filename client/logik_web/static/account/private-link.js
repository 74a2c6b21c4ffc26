/** A link that makes a browser a player again. Its token is in the fragment, which no server or proxy is sent. */

import { _ } from "../game/translation.js";
import { root, sharedRoot } from "../net/address.js";
import { copyable } from "../ui/controls.js";
import { make } from "../ui/dom.js";

/** @import {Client} from "../net/client.js" */

const TOKEN = /#player=([\w-]*)/;

/** @param {string} token @param {string} path where it leads @param {string | null} serverUrl */
const privateLink = (token, path, serverUrl) => `${sharedRoot(serverUrl) ?? root.href}${path}#player=${token}`;

/** @param {string} pasted a token, or a private link */
export const tokenIn = (pasted) => TOKEN.exec(pasted)?.[1] ?? pasted.trim();

/** Takes the token, if there is one, out of the address bar and the tab's history. */
export function takeLinkedToken() {
  const found = TOKEN.exec(location.hash);
  if (found) history.replaceState(null, "", location.pathname + location.search);
  return found?.[1] ?? "";
}

/** @param {Client} client @param {string} path where the link leads */
export function privateLinkField({ welcome }, path) {
  return [
    copyable(_("Your private link"), privateLink(welcome.token ?? "", path, welcome.server.url)),
    make("p", "problem", _("Anyone who has this link can play as you. Never send it to your opponent.")),
  ];
}
