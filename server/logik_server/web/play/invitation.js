/** A match with a free seat: its link for the one who waits, and the seat for anyone else. */

import { codeRule, terms } from "../game/wording.js";
import { matchPath, root, sharedRoot } from "../net/address.js";
import { askText, button, copyable } from "../parts/controls.js";
import { h, set } from "../parts/dom.js";

/** @import {Match} from "../net/match.js" */

/** @param {Match} match */
export function invitation(match) {
  const { settings, rules, seat } = match.state;
  const about = h("p", "quiet", `${terms(settings)}. ${codeRule(rules)}`);
  const element = h(
    "section",
    { class: "card", "aria-label": "Invitation" },
    seat === null ? seatOffer(match) : sharing(match),
    about,
  );
  const update = () => set(element, { hidden: !match.state.players.includes(null) || Boolean(match.state.result) });
  return { element, update };
}

/** @param {Match} match */
function seatOffer(match) {
  const { client } = match;
  if (client.player) return button("Take the seat", () => match.ask("join"), { class: "primary large" });
  return askText("Your name", "Take the seat", (name) => client.become({ name }).then(() => match.ask("join")));
}

/** @param {Match} match */
function sharing({ client, id, state }) {
  const shared = sharedRoot(client.welcome.server.url);
  const reach = shared
    ? `It works for anyone who can reach ${new URL(shared).host}.`
    : "It works only on this machine. To let others in, start the server with “logik serve --host 0.0.0.0”.";
  const listed = state.private ? "The first to accept plays you." : "The invitation is also in the lobby.";
  return [
    copyable("Send this link to a friend", (shared ?? root.href) + matchPath(id)),
    h("p", "", `${listed} ${reach}`),
  ];
}
