/** A tournament's link, to be typed or scanned. */

import { root, sharedRoot, tournamentPath } from "../../net/address.js";
import { make } from "../../ui/dom.js";
import { onlyOnThisMachine, qrCode } from "../../ui/shared-link.js";

/** @import {Tournament} from "../../net/tournament.js" */

/** @param {Tournament} tournament @param {string} title */
export function joinSign({ client, id }, title) {
  const shared = sharedRoot(client.welcome.server.url);
  const site = shared ?? root.href;
  const path = tournamentPath(id);
  const address = make("b", { class: "address", translate: "no" }, make("span", "", site), make("span", "", path));
  return make(
    "section",
    { class: "join-sign", "aria-label": title },
    shared && qrCode(client, site + path),
    make("div", "", make("h2", "", title), address, !shared && make("p", "", onlyOnThisMachine())),
  );
}
