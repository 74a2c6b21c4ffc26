/** A tournament's link, its QR code, and the way to its projector view. */

import { Status } from "../game/concepts.js";
import { _ } from "../game/translation.js";
import { root, sharedRoot, tournamentPath } from "../net/address.js";
import { card, copyable } from "../ui/old-controls.js";
import { make, setAttributes } from "../ui/old-dom.js";
import { onlyOnThisMachine, qrCode } from "../ui/shared-link.js";

/** @import {Tournament} from "../net/tournament.js" */

/** @param {Tournament} tournament */
export function sharingCard(tournament) {
  const { client, id } = tournament;
  const shared = sharedRoot(client.welcome.server.url);
  const address = (shared ?? root.href) + tournamentPath(id);
  const beside = shared ? qrCode(client, address) : make("p", "quiet", onlyOnThisMachine());
  const invitation = make("div", "stack", beside);
  const projector = new URL(`${tournamentPath(id)}/tv`, root).href;
  const element = card(
    _("Share"),
    copyable(_("The tournament's link"), address),
    invitation,
    make("a", { href: projector, target: "_blank" }, _("Open the projector view")),
  );
  element.classList.add("sharing");
  return { element, update: () => setAttributes(invitation, { hidden: tournament.state.status === Status.OVER }) };
}
