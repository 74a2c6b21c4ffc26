/**
 * A rating after each match, oldest first. Matches are evenly spaced, since by the calendar one evening's would all
 * fall on one spot. Places are percentages, so the chart fills any width while its text keeps its size.
 */

import { _, date } from "../game/translation.js";
import { make } from "../ui/dom.js";

/** A scale of at least this many points keeps a small change looking small. */
const LEAST_RANGE = 40;
/** With more than this, dots would hide the line. */
const MOST_DOTS = 30;

/** @param {RatingPoint[]} points at least one */
export function ratingChart(points) {
  const ticks = scaleFor(points.map(({ value }) => value));
  const [bottom, top] = [Math.min(...ticks), Math.max(...ticks)];
  const y = (/** @type {number} */ value) => (100 * (top - value)) / (top - bottom);
  const x = (/** @type {number} */ index) => (points.length > 1 ? (100 * index) / (points.length - 1) : 50);
  const grid = ticks.flatMap((value) => [
    make("line", { x1: 0, x2: "100%", y1: `${y(value)}%`, y2: `${y(value)}%` }),
    make("text", { x: -8, y: `${y(value)}%` }, String(value)),
  ]);
  const line = make(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    make("polyline", { points: points.map(({ value }, index) => `${x(index)},${y(value)}`).join(" ") }),
  );
  const dots = points.map((point, index) => {
    const shown = points.length <= MOST_DOTS || index === points.length - 1;
    const place = { cx: `${x(index)}%`, cy: `${y(point.value)}%`, r: 3.5, class: shown ? "dot" : null };
    return make("circle", place, make("title", {}, pointInWords(point)));
  });
  const days = [...new Set([points[0], points[points.length - 1]].map(dayOf))];
  const labels = days.map((day) => make("small", "", day));
  return make(
    "div",
    { class: "rating-chart", role: "img", "aria-label": chartInWords(points) },
    make("svg", {}, grid, line, dots),
    make("div", "days", labels),
  );
}

/** A few round numbers that span the values. @param {number[]} values */
function scaleFor(values) {
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const range = Math.max(highest - lowest, LEAST_RANGE);
  const step = [20, 50, 100, 200, 500].find((each) => range / each <= 3) ?? 1000;
  const margin = (range - (highest - lowest)) / 2;
  const first = Math.floor((lowest - margin) / step);
  const last = Math.ceil((highest + margin) / step);
  return Array.from({ length: last - first + 1 }, (_unused, index) => (first + index) * step);
}

/** @param {RatingPoint} point */
const dayOf = ({ at }) => date(at);

/** @param {RatingPoint} point */
const pointInWords = (point) =>
  _("The rating was {rating} on {day}.", { rating: String(point.value), day: dayOf(point) });

/** @param {RatingPoint[]} points */
function chartInWords(points) {
  const [first, last] = [points[0], points[points.length - 1]];
  if (first === last) return pointInWords(first);
  const values = points.map(({ value }) => value);
  return _(
    "The rating went from {first} on {firstDay} to {last} on {lastDay}, and lay between {lowest} and {highest}.",
    {
      first: String(first.value),
      firstDay: dayOf(first),
      last: String(last.value),
      lastDay: dayOf(last),
      lowest: String(Math.min(...values)),
      highest: String(Math.max(...values)),
    },
  );
}
