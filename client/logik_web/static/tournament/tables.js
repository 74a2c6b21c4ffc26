/** Who has joined a tournament, its standings, and at the end its podium and cross table. */

import { Attendance, Status } from "../game/concepts.js";
import { _ } from "../game/translation.js";
import { crossTable } from "../standings/cross-table.js";
import { podium } from "../standings/podium.js";
import { standingsTable } from "../standings/table.js";
import { card } from "../ui/controls.js";
import { make } from "../ui/dom.js";
import { entries, linkedNameplate, summary } from "../ui/entries.js";
import { pager } from "../ui/paging.js";
import { CROSS_TABLE_LINES } from "./lists.js";
import { removalButton } from "./organiser-view.js";

/** @import {Tournament} from "../net/tournament.js" */
/** @import {Described} from "../ui/dom.js" */
/** @import {TournamentLists} from "./lists.js" */
/** @import {Organiser} from "./organiser.js" */

/** @param {Tournament} tournament @param {TournamentLists} lists @param {Organiser | null} organiser */
export function standingsCard({ state, client }, { standings }, organiser) {
  if (!standings.shown) return null;
  const placings = standings.shown.entries;
  const mayRemove = organiser && !state.about.cancelled;
  const action = mayRemove ? (/** @type {Placing} */ placing) => removalButton(organiser, placing) : undefined;
  if (state.round === 0) return card(_("Players"), entrants(placings, action), pager(standings));
  return card(_("Standings"), standingsTable(placings, { marked: client.player?.id, action }), pager(standings));
}

/** @param {Placing[]} placings @param {((placing: Placing) => Described) | undefined} action */
function entrants(placings, action) {
  const lines = placings.map((placing) => {
    const { player, attendance } = placing;
    const away = attendance !== Attendance.PLAYING && make("span", "badge", _("left"));
    return make("li", { class: "entry", key: player.id }, summary(linkedNameplate(player)), away, action?.(placing));
  });
  return entries(lines, _("Nobody has joined yet."));
}

/**
 * Those who share a step may go on past the first page.
 * @param {Tournament} tournament @param {TournamentLists} lists
 */
export function podiumCard({ state }, lists) {
  const placings = state.more ? (lists.crossTable.shown?.all ?? []) : state.standings;
  const steps = state.status === Status.OVER && !state.about.cancelled && podium(placings);
  return steps && make("div", "card", steps);
}

/** @param {Tournament} tournament @param {TournamentLists} lists */
export function crossTableCard({ state, client }, lists) {
  const { shown } = lists.crossTable;
  if (!shown?.all.length || state.status !== Status.OVER) return null;
  const end = shown.page * CROSS_TABLE_LINES;
  const table = crossTable(shown.all, state.about, { marked: client.player?.id, rows: [end - CROSS_TABLE_LINES, end] });
  return make("div", "whole", card(_("Cross table"), table, pager(lists.crossTable)));
}
