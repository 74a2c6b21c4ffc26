/** A match with a free seat: its link for the one who waits, and the seat for anyone else. */

import { nameForms } from "../account/dialogs.js";
import { _ } from "../game/translation.js";
import { codeRule } from "../game/wording.js";
import { matchPath, root, sharedRoot } from "../net/address.js";
import { button, copyable } from "../ui/controls.js";
import { make } from "../ui/dom.js";
import { untilNavigation } from "../ui/navigation.js";
import { onlyOnThisMachine, qrCode } from "../ui/shared-link.js";
import { challengeCard } from "./challenge.js";

/** @import {Match} from "../net/match.js" */

/** @param {Match} match */
export function invitation(match) {
  const { settings, players, result, invited } = match.state;
  if (!players.includes(null) || result) return null;
  const attributes = { class: "card", "aria-label": invited ? _("Challenge") : _("Invitation") };
  return make("section", attributes, contents(match), make("p", "quiet", codeRule(settings.variant)));
}

/** @param {Match} match */
function contents(match) {
  const { invited, seat } = match.state;
  if (invited) return challengeCard(match, invited);
  return seat === null ? seatOffer(match) : sharing(match);
}

/** @param {Match} match */
function seatOffer({ client, id }) {
  const join = () => client.attempt("join", { match: id }, untilNavigation());
  if (client.player) return button(_("Take the seat"), join, { class: "primary large" });
  return nameForms(client, _("Take the seat"), { next: join, takesFocus: true });
}

/** @param {Match} match */
function sharing({ client, id, state }) {
  const shared = sharedRoot(client.welcome.server.url);
  const reach = shared
    ? _("It works for anyone who can reach {host}.", { host: new URL(shared).host })
    : onlyOnThisMachine();
  const listed = state.private ? _("The first to accept plays you.") : _("The invitation is also in the lobby.");
  const link = (shared ?? root.href) + matchPath(id);
  return [
    copyable(_("Send this link to a friend"), link),
    make("div", "beside-qr-code", shared && qrCode(client, link), make("p", "", `${listed} `, reach)),
  ];
}
