/** A match with a free seat: its link for the one who waits, and the seat for anyone else. */

import { playAs } from "../account/dialogs.js";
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
  const element = make("section", { class: "card", "aria-label": "Invitation" });
  function update() {
    const { rules, seat, players, result } = match.state;
    const open = players.includes(null) && !result;
    setAttributes(element, { hidden: !open });
    if (!open) fill(element);
    else if (!element.hasChildNodes()) {
      fill(element, seat === null ? seatOffer(match) : sharing(match), make("p", "quiet", codeRule(rules)));
    }
  }
  return { element, update };
}

/** @param {Match} match */
function seatOffer({ client, id }) {
  const join = () => client.attempt("join", { match: id }, untilNavigation());
  if (client.player) return button("Take the seat", join, { class: "primary large" });
  /** @param {Identity} who */
  const joinAs = (who) => client.become(who, untilNavigation()).then(join);
  return [
    ...knownPlayers().map((saved) => playAs(saved, joinAs)),
    askText("Your name", "Take the seat", (name) => joinAs({ name }), { autofocus: true }),
  ];
}

/** @param {Match} match */
function sharing({ client, id, state }) {
  const shared = sharedRoot(client.welcome.server.url);
  const reach = shared
    ? `It works for anyone who can reach ${new URL(shared).host}.`
    : ["It works only on this machine. To let others in, run ", make("code", "", "logik serve --host 0.0.0.0")];
  const listed = state.private ? "The first to accept plays you." : "The invitation is also in the lobby.";
  return [
    copyable("Send this link to a friend", (shared ?? root.href) + matchPath(id)),
    make("p", "", `${listed} `, reach),
  ];
}
