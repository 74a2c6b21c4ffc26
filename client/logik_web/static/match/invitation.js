/** A match with a free seat: its link for the one who waits, and the seat for anyone else. */

import { playAs } from "../account/dialogs.js";
import { _, N_, translateAround } from "../game/translation.js";
import { codeRule } from "../game/wording.js";
import { matchPath, root, sharedRoot } from "../net/address.js";
import { knownPlayers } from "../net/players.js";
import { askText, button, copyable } from "../ui/controls.js";
import { fill, make, setAttributes } from "../ui/dom.js";
import { untilNavigation } from "../ui/navigation.js";

/** @import {Identity} from "../net/connection.js" */
/** @import {Match} from "../net/match.js" */

/** @param {Match} match */
export function invitation(match) {
  const element = make("section", { class: "card", "aria-label": _("Invitation") });
  function update() {
    const { settings, seat, players, result } = match.state;
    const open = players.includes(null) && !result;
    setAttributes(element, { hidden: !open });
    if (!open) fill(element);
    else if (!element.hasChildNodes()) {
      fill(element, seat === null ? seatOffer(match) : sharing(match), make("p", "quiet", codeRule(settings.variant)));
    }
  }
  return { element, update };
}

/** @param {Match} match */
function seatOffer({ client, id }) {
  const join = () => client.attempt("join", { match: id }, untilNavigation());
  if (client.player) return button(_("Take the seat"), join, { class: "primary large" });
  /** @param {Identity} who */
  const joinAs = (who) => client.become(who, untilNavigation()).then(join);
  return [
    ...knownPlayers().map((saved) => playAs(saved, joinAs)),
    askText(_("Your name"), _("Take the seat"), (name) => joinAs({ name }), { autofocus: true }),
  ];
}

/** @param {Match} match */
function sharing({ client, id, state }) {
  const shared = sharedRoot(client.welcome.server.url);
  const command = make("code", "", "logik serve --host 0.0.0.0");
  const reach = shared
    ? _("It works for anyone who can reach {host}.", { host: new URL(shared).host })
    : translateAround(N_("It works only on this machine. To let others in, run {command}"), { command });
  const listed = state.private ? _("The first to accept plays you.") : _("The invitation is also in the lobby.");
  return [
    copyable(_("Send this link to a friend"), (shared ?? root.href) + matchPath(id)),
    make("p", "", `${listed} `, reach),
  ];
}
