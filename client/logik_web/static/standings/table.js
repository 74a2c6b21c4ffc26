/** A tournament's standings. */

import { Attendance } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { _, number } from "../game/translation.js";
import { labelOf } from "../game/wording.js";
import { make } from "../ui/dom.js";
import { linkedNameplate } from "../ui/entries.js";
import { writePoints } from "./points.js";

/** @import {Placing} from "../game/messages.js" */
/** @import {Child} from "../ui/dom.js" */

/**
 * `marked` is the id of a player whose line stands out. `action` adds a last column, for a control on each line.
 * @param {Placing[]} placings @param {{marked?: string, action?: (placing: Placing) => Child}} [options]
 */
export function standingsTable(placings, { marked, action } = {}) {
  const head = make(
    "tr",
    "",
    heading("rank", "#"),
    heading("player", _("Player")),
    heading("points", _("Points")),
    heading("tiebreak", _("Tie-break")),
    action && heading("action", make("span", "unseen", _("Actions"))),
  );
  const lines = placings.map((placing) =>
    playerLine(
      placing,
      marked,
      make("td", "rank", number(placing.rank)),
      nameCell(placing),
      scoreCells(placing),
      action && make("td", "action", action(placing)),
    ),
  );
  const attributes = { class: "placings", "aria-label": _("Standings") };
  return make("table", attributes, make("thead", "", head), make("tbody", "", lines));
}

/** @param {string} style @param {Child} label */
export const heading = (style, label) => make("th", { scope: "col", class: style }, label);

/** @param {Placing} placing @param {string | undefined} marked @param {...Child} cells */
export function playerLine({ player, attendance }, marked, ...cells) {
  const current = player.id === marked ? "true" : null;
  return make("tr", { key: player.id, "data-attendance": attendance, "aria-current": current }, ...cells);
}

/** @param {Placing} placing */
export function nameCell({ player, attendance, late }) {
  const note =
    attendance === Attendance.PLAYING ? late && _("late, +½") : labelOf(tables.titles.attendances, attendance);
  const name = make("div", "entrant", linkedNameplate(player, ""), note && make("small", "note", note));
  return make("th", { scope: "row", class: "player" }, name);
}

/** @param {Placing} placing */
export const scoreCells = ({ points, tiebreak }) => [
  make("td", "points", writePoints(points)),
  make("td", "tiebreak", number(tiebreak)),
];
