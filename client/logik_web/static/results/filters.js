/** What a history is narrowed to. It lives in the address: `?opponent=k3v7&from=2026-03-01&to=2026-03-31#history`. */

import { _ } from "../game/translation.js";
import { joined, quoted } from "../game/wording.js";

/**
 * `opponent` is a tag, and the days are local. What is not set is empty.
 * @typedef {{opponent: string, from: string, to: string}} Filters
 */

/** No name or tag is near this long, and much more would make a frame that the server hangs up on. */
export const LONGEST_FILTER = 100;
const LONGEST_QUOTE = 20;

/** @returns {Filters} */
export function filtersHere() {
  const query = new URLSearchParams(location.search);
  const read = (/** @type {string} */ name) => query.get(name)?.trim().slice(0, LONGEST_FILTER) ?? "";
  return { opponent: read("opponent"), from: read("from"), to: read("to") };
}

/** @param {Filters} filters */
export const narrows = (filters) => Object.values(filters).some(Boolean);

/** @param {string} whose a tag, `everyone`, or "" for one's own @param {Partial<Filters>} filters */
export function historyPath(whose, filters = {}) {
  const query = new URLSearchParams(Object.entries(filters).filter(([, value]) => value));
  return joined("?", "./", String(query)) + joined("/", "#history", whose);
}

/** What is wrong with the days, or "". @param {Pick<Filters, "from" | "to">} days */
export function problemWithDays({ from, to }) {
  const wrong = [from, to].find((day) => day && !isDay(day));
  if (wrong) return _("{text} is not a day. Choose one above.", { text: quoted(wrong, LONGEST_QUOTE) });
  return from && to && from > to ? _("The first day is after the last.") : "";
}

/** The fields of a `history` request. @param {Filters} filters */
export const requestFields = ({ opponent, from, to }) => ({
  ...(opponent && { opponent }),
  ...(from && { since: midnight(from, 0) }),
  ...(to && { until: midnight(to, 1) }),
});

/** `Date` takes the 30th of February for a day in March, so it must give back the same text. @param {string} text */
const isDay = (text) => new Date(`${text}T00:00Z`).toJSON()?.slice(0, 10) === text;

/** In seconds since 1970. Not every local day has 24 hours. @param {string} day @param {number} daysLater */
function midnight(day, daysLater) {
  const date = new Date(`${day}T12:00`);
  date.setDate(date.getDate() + daysLater);
  return date.setHours(0) / 1000;
}
