/** A finished match as an entry of a list. */

import { Cause, Outcome } from "../game/concepts.js";
import { _, date, N_ } from "../game/translation.js";
import { causeOf } from "../game/view.js";
import { CAUSES, labelOf, nameInSeat } from "../game/wording.js";
import { make } from "../ui/dom.js";
import { matchEntry } from "../ui/entries.js";

/** @import {Listing, Result} from "../game/messages.js" */

const OUTCOMES = {
  [Outcome.WON]: N_("won"),
  [Outcome.LOST]: N_("lost"),
  [Outcome.DRAW]: N_("draw"),
  [Outcome.ABORTED]: N_("aborted"),
};

/** @param {Listing} listing @param {boolean} neutral whether the list takes nobody's side */
export function finishedEntry(listing, neutral) {
  const { result, ended_at } = listing;
  if (!result) return matchEntry(listing, null);
  const when = date(ended_at ?? 0, { dateStyle: "medium", timeStyle: "short" });
  return matchEntry(listing, verdict(listing, result, neutral), `${why(listing, result)} · ${when}`);
}

/** @param {Listing} listing @param {Result} result @param {boolean} neutral */
function verdict(listing, { outcome, winner }, neutral) {
  if (winner !== null && neutral) return make("span", "badge", _("{name} won", { name: nameInSeat(listing, winner) }));
  const own = winner === null || winner === listing.seat ? outcome : Outcome.LOST;
  return make("span", { class: "badge", "data-outcome": own }, labelOf(OUTCOMES, own));
}

/** An abort has no winner from whom to tell whose doing it was. @param {Listing} listing @param {Result} result */
function why(listing, result) {
  const { outcome, forfeited } = result;
  const cause = causeOf(result);
  if (outcome !== Outcome.ABORTED || forfeited.length === 0 || cause === Cause.BANNED) return labelOf(CAUSES, cause);
  if (forfeited.length > 1) return _("neither player moved");
  const name = nameInSeat(listing, forfeited[0]);
  return cause === Cause.RESIGNED ? _("{name} resigned", { name }) : _("{name} did not move", { name });
}
