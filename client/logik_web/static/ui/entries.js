/** Players and matches as they appear in lists. */

import { _, N_, translateAround } from "../game/translation.js";
import { changedRating, joined, playerName, rating, tag, termsInWords } from "../game/wording.js";
import { matchPath } from "../net/address.js";
import { link } from "./controls.js";
import { make } from "./dom.js";

/** @import {Listing, Player} from "../game/messages.js" */
/** @import {Child} from "./dom.js" */

/** @param {Player | null} player @param {string} rated what to show as the rating */
export function nameplate(player, rated = rating(player?.rating)) {
  return make(
    "span",
    "nameplate",
    make("bdi", "", playerName(player)),
    make("small", "", tag(player), rated && ` ${rated}`),
  );
}

/** @param {Child} who @param {string} detail */
export const summary = (who, detail) => make("span", "summary", make("span", "", who), make("small", "", detail));

/** @param {Listing} listing @param {Child} end @param {string} extra */
export function matchEntry(listing, end, extra = "") {
  const { match, players, settings, rated } = listing;
  const plates = players.flatMap((player, seat) => (player ? nameplate(player, ratingAt(listing, seat)) : []));
  const who = plates.length === 2 ? versus(plates) : plates;
  const detail = joined(" · ", termsInWords(settings), rated && _("rated"), extra);
  return make("li", { "data-key": match }, link(matchPath(match), "entry", summary(who, detail), end));
}

/** @param {HTMLElement[]} nameplates */
function versus([white, black]) {
  const pieces = translateAround(N_("{white} v {black}"), { white, black });
  return pieces.map((piece) => (piece && typeof piece === "string" ? make("span", "quiet", piece) : piece));
}

/**
 * A finished match shows what it made of the rating, and never today's.
 * @param {Listing} listing @param {number} seat
 */
function ratingAt({ players, result }, seat) {
  if (!result) return rating(players[seat]?.rating);
  const change = result.ratings.find((each) => each.seat === seat);
  return change ? changedRating(change) : "";
}

/** @param {HTMLElement[]} items @param {string} [otherwise] what to say if there are none */
export function entries(items, otherwise) {
  if (items.length > 0) return make("ul", "entries", items);
  return otherwise && make("p", "quiet", otherwise);
}
