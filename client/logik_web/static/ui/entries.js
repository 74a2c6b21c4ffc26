/** Players' names, and matches as they appear in lists. */

import { isServersBot } from "../game/concepts.js";
import { _, N_, translateAround } from "../game/translation.js";
import {
  changedRating,
  dailyTitle,
  joined,
  matchTitle,
  playerName,
  rating,
  tag,
  termsInWords,
  withInvited,
} from "../game/wording.js";
import { matchPath } from "../net/address.js";
import { commitButton, link, pointer } from "./controls.js";
import { make } from "./dom.js";

/** @import {Attributes, Child, Described, Item} from "./dom.js" */

/** @param {Player | null} player @param {string} rated what to show as the rating */
export function nameplate(player, rated = rating(player?.rating)) {
  return make(
    "span",
    { class: "nameplate", translate: "no" },
    make("bdi", "", playerName(player)),
    make("small", "", tag(player), rated && ` ${rated}`),
  );
}

/** A nameplate that leads to the player's profile. @param {Player | null} player @param {string} [rated] */
export const linkedNameplate = (player, rated) => playerLink(player, nameplate(player, rated));

/** @param {Child} who */
export const summary = (who, detail = "") => make("span", "summary", make("span", "", who), make("small", "", detail));

/**
 * The names lead to profiles, and all the rest of the entry to the match. Links cannot nest, so the match's link holds
 * only `end`, and the style sheet stretches it under the names.
 * @param {Listing} listing @param {Child} end @param {string} extra
 */
export function matchEntry(listing, end, extra = "") {
  const { match, settings, rated, coached, daily } = listing;
  const detail = joined(
    " · ",
    daily ? dailyTitle(daily) : termsInWords(settings),
    rated && ratedInWords(listing),
    coached && _("coached"),
    extra,
  );
  const who = whoPlays(listing);
  const toMatch = link(matchPath(match), "match-link", make("span", "unseen", matchTitle(withInvited(listing))), end);
  return make("li", { class: "entry", key: match }, summary(who, detail), toMatch);
}

/** @param {Listing} listing */
function ratedInWords({ result }) {
  const repeated = result?.ratings.some((change) => change.repeated);
  return repeated ? _("No rating moved: these two have played each other too often of late.") : _("rated");
}

/** @param {Listing} listing */
function whoPlays(listing) {
  const { players, invited } = listing;
  const plates = players.flatMap((player, seat) => (player ? linkedNameplate(player, ratingAt(listing, seat)) : []));
  if (plates.length === 2) return around(N_("{white} v {black}"), { white: plates[0], black: plates[1] });
  if (!invited) return plates;
  return around(N_("{challenger} challenges {invited}"), { challenger: plates[0], invited: linkedNameplate(invited) });
}

/** @param {string} marked @param {Record<string, Described>} nameplates */
function around(marked, nameplates) {
  const pieces = translateAround(marked, nameplates);
  return pieces.map((piece) => (piece && typeof piece === "string" ? make("span", "quiet", piece) : piece));
}

/**
 * A finished match shows what it made of the rating, and never today's.
 * @param {Listing} listing @param {number} seat
 */
function ratingAt({ players, result }, seat) {
  if (!result) return rating(players[seat]?.rating);
  const change = result.ratings.find((each) => each.seat === seat);
  if (!change) return "";
  return change.repeated ? rating({ value: change.after, provisional: change.provisional }) : changedRating(change);
}

/**
 * For what commits, in a list that changes by itself. If it has slid under a resting mouse, a first click only aims.
 * @param {string} label @param {() => unknown} action @param {Attributes} [attributes]
 */
export function entryButton(label, action, attributes) {
  /** @param {MouseEvent} event */
  function press({ x, pageY, target }) {
    const hasSlid = target !== pointer.target && Math.hypot(x - pointer.x, pageY - pointer.pageY) < 2;
    pointer.target = target;
    return hasSlid || action();
  }
  return commitButton(label, press, attributes);
}

/** @param {Item[]} items @param {string} [otherwise] what to say if there are none @param {string} [key] */
export function entries(items, otherwise, key) {
  if (items.length > 0) return make("ul", { class: "entries", key }, items);
  return otherwise && make("p", "quiet", otherwise);
}

/**
 * A name that leads to the profile. It is plain text for the server's bots, and for a player who has no tag any more.
 * Never put it inside a link or a button.
 * @param {Player | null} player @param {Child} label
 */
export function playerLink(player, label = make("span", { translate: "no" }, playerName(player))) {
  if (!player?.tag || isServersBot(player)) return make("span", "", label);
  return link(`p/${encodeURIComponent(player.tag)}`, "player-link", label);
}
