/** A tournament's standings. */

import { Attendance } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { _, number } from "../game/translation.js";
import { joined, labelOf } from "../game/wording.js";
import { make } from "../ui/dom.js";
import { linkedNameplate } from "../ui/entries.js";
import { writePoints } from "./points.js";

/** @import {Child, Described} from "../ui/dom.js" */

/** @typedef {{style: string, label: Child, cell: (placing: Placing, line: number) => Described}} Column */

/** @type {(style: string, label: Child, contents: (placing: Placing, line: number) => Child) => Column} */
export const column = (style, label, contents) => ({
  style,
  label,
  cell: (...of) => make("td", style, contents(...of)),
});

export const rankColumn = () => column("rank", "#", ({ rank }) => number(rank));

/**
 * `marked` is the id of a player whose line stands out. `action` adds a last column, for a control on each line.
 * @param {Placing[]} placings @param {{marked?: string, action?: (placing: Placing) => Child}} [options]
 */
export function standingsTable(placings, { marked, action } = {}) {
  const actions = action ? [column("action", make("span", "unseen", _("Actions")), action)] : [];
  const contents = placingLines(placings, marked, rankColumn(), actions);
  return make("table", { class: "placings", "aria-label": _("Standings") }, contents);
}

/**
 * A table's head and body, with each player's name and score between the other columns.
 * @param {Placing[]} placings @param {string | undefined} marked @param {Column} first @param {Column[]} last
 */
export function placingLines(placings, marked, first, last) {
  const columns = [
    first,
    { style: "player", label: _("Player"), cell: nameCell },
    column("points", _("Points"), ({ points }) => writePoints(points)),
    column("tiebreak", _("Tie-break"), ({ tiebreak }) => number(tiebreak)),
    ...last,
  ];
  const headings = columns.map(({ style, label }) => make("th", { scope: "col", class: style }, label));
  const lines = placings.map((placing, line) => {
    const { player, attendance } = placing;
    const cells = columns.map(({ cell }) => cell(placing, line));
    const current = player.id === marked ? "true" : null;
    return make("tr", { key: player.id, "data-attendance": attendance, "aria-current": current }, cells);
  });
  return [make("thead", "", make("tr", "", headings)), make("tbody", "", lines)];
}

/** @param {Placing} placing */
function nameCell({ player, attendance, late }) {
  const away = attendance !== Attendance.PLAYING && labelOf(tables.titles.attendances, attendance);
  const note = joined(" · ", late && _("late, +½"), away);
  const name = make("div", "entrant", linkedNameplate(player, ""), note && make("small", "note", note));
  return make("th", { scope: "row", class: "player" }, name);
}
