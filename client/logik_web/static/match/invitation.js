/** The ways into a match's seats: its link for the one who waits, a free seat for anyone else, and one's own. */

import { nameForms, playAs } from "../account/dialogs.js";
import { _ } from "../game/translation.js";
import { codeRule } from "../game/wording.js";
import { matchPath } from "../net/address.js";
import { savedIn } from "../net/players.js";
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
  const shared = client.sharedRoot;
  const reach = shared
    ? _("It works for anyone who can reach {host}.", { host: new URL(shared).host })
    : onlyOnThisMachine();
  const listed = state.private ? _("The first to accept plays you.") : _("The invitation is also in the lobby.");
  const link = client.site + matchPath(id);
  return [
    copyable(_("Send this link to a friend"), link),
    make("div", "beside-qr-code", shared && qrCode(client, link), make("p", "", `${listed} `, reach)),
  ];
}

/** The way to be oneself at one's own match, in a tab that is a guest or somebody else. @param {Match} match */
export function savedPlayers({ client, state }) {
  const saved = savedIn(state);
  const isTakingPart = saved.some(({ tag }) => tag === client.player?.tag);
  const isAskedForName = !client.player && state.players.includes(null) && !state.invited && !state.result;
  if (isTakingPart || isAskedForName) return [];
  return saved.map((each) => playAs(each, (who) => client.become(who, untilNavigation())));
}
