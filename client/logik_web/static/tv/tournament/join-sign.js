/** A tournament's link, to be typed or scanned. */

import { tournamentPath } from "../../net/address.js";
import { make } from "../../ui/dom.js";
import { onlyOnThisMachine, qrCode } from "../../ui/shared-link.js";

/** @import {Tournament} from "../../net/tournament.js" */

/** @param {Tournament} tournament @param {string} title */
export function joinSign({ client, id }, title) {
  const { site, sharedRoot: shared } = client;
  const path = tournamentPath(id);
  const address = make("b", { class: "address", translate: "no" }, make("span", "", site), make("span", "", path));
  return make(
    "section",
    { class: "join-sign", "aria-label": title },
    shared && qrCode(client, site + path),
    make("div", "", make("h2", "", title), address, !shared && make("p", "", onlyOnThisMachine())),
  );
}
