/** A match whose free seat is kept for one player, as its maker, that player and anyone else see it. */

import { isOneSitting } from "../game/concepts.js";
import { _ } from "../game/translation.js";
import { joined, playerName, ratedOrNot, taggedName, termsInWords } from "../game/wording.js";
import { button, form } from "../ui/controls.js";
import { make } from "../ui/dom.js";
import { untilNavigation } from "../ui/navigation.js";

/** @import {Match} from "../net/match.js" */

/** @param {Match} match @param {Player} invited */
export function challengeInWords({ state, client }, invited) {
  const name = taggedName(state.players[0]);
  if (state.seat !== null) return _("Waiting for {name} to accept.", { name: taggedName(invited) });
  if (invited.id === client.player?.id) return _("{name} challenges you.", { name });
  return _("{name} has challenged {opponent}.", { name, opponent: taggedName(invited) });
}

/** @param {Match} match @param {Player} invited */
export function challengeCard(match, invited) {
  const { state, client } = match;
  const terms = make("p", "", joined(" · ", termsInWords(state.settings), ratedOrNot(state.rated)));
  if (state.seat !== null) return [terms, waiting(match, invited)];
  return invited.id === client.player?.id ? [terms, answers(match)] : [terms, watching(invited)];
}

/** @param {Match} match @param {Player} invited */
function waiting({ state }, invited) {
  const name = playerName(invited);
  const advice = isOneSitting(state.settings)
    ? _("{name} can accept only while you have Logik open, on any page. You will be brought here.", { name })
    : _("You need not wait here. Once it begins, your inbox says when it is your move.");
  return make("p", "", joined(" ", _("The challenge waits in {name}'s inbox.", { name }), advice));
}

/** @param {Match} match */
function answers({ client, id }) {
  /** @param {"join" | "decline"} type */
  const answer = (type) => client.attempt(type, { match: id }, untilNavigation());
  const accept = make("button", "primary large", _("Accept"));
  const decline = button(_("Decline"), () => answer("decline"), { class: "large" });
  return form(() => answer("join"), make("div", "buttons answers", accept, decline));
}

/** @param {Player} invited */
const watching = (invited) =>
  make("p", "", _("The seat is kept for {name}. Stay here to watch the match.", { name: playerName(invited) }));
