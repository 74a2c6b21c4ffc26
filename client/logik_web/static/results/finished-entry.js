/** A finished match as an entry of a list. */

import { briefCause, briefVerdict, outcomeFor } from "../game/endings.js";
import { date } from "../game/translation.js";
import { namesBySeat } from "../game/wording.js";
import { make } from "../ui/dom.js";
import { matchEntry } from "../ui/entries.js";

/** @param {Listing} listing @param {boolean} neutral whether the list takes nobody's side */
export function finishedEntry(listing, neutral) {
  const { result, ended_at } = listing;
  if (!result) return matchEntry(listing, null);
  const seat = neutral ? null : listing.seat;
  const names = namesBySeat(listing);
  const outcome = seat === null ? null : outcomeFor(result, seat);
  const verdict = make("span", { class: "badge", "data-outcome": outcome }, briefVerdict(result, seat, names));
  const when = date(ended_at ?? 0, { dateStyle: "medium", timeStyle: "short" });
  return matchEntry(listing, verdict, `${briefCause(result, names)} · ${when}`);
}
