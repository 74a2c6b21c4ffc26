/** Players and matches as they appear in lists. */

import { playerName, rating, tag, terms } from "../game/wording.js";
import { matchPath } from "../net/address.js";
import { link } from "./controls.js";
import { h } from "./dom.js";

/** @import {Listing, Player} from "../game/messages.js" */
/** @import {Child} from "./dom.js" */

/** Name, tag and rating. @param {Player | null} player */
export function nameplate(player) {
  const rated = rating(player?.rating);
  return h("span", "nameplate", h("bdi", "", playerName(player)), h("small", "", tag(player), rated && ` ${rated}`));
}

/** @param {Child} who @param {string} detail */
export const summary = (who, detail) => h("span", "summary", h("span", "", who), h("small", "", detail));

/** @param {Listing} listing @param {Child} end @param {string} extra */
export function matchEntry({ match, players, settings, rated }, end, extra = "") {
  const who = players
    .filter(Boolean)
    .flatMap((player, index) => [index > 0 && h("span", "quiet", " v "), nameplate(player)]);
  const detail = [terms(settings), rated && "rated", extra].filter(Boolean).join(" · ");
  return h("li", "", link(matchPath(match), "entry", summary(who, detail), end));
}

/** @param {HTMLElement[]} items @param {string} otherwise */
export const entries = (items, otherwise) => (items.length ? h("ul", "entries", items) : h("p", "quiet", otherwise));
