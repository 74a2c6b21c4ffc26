/** Who has joined a tournament, its standings, and at the end its podium and cross table. */

import { Attendance, Status } from "../game/concepts.js";
import { _ } from "../game/translation.js";
import { crossTable } from "../standings/cross-table.js";
import { podium } from "../standings/podium.js";
import { standingsTable } from "../standings/table.js";
import { entries, linkedNameplate } from "../ui/entries.js";
import { card } from "../ui/old-controls.js";
import { make, refill } from "../ui/old-dom.js";
import { Paging } from "../ui/paging.js";

/** @import {Placing} from "../game/messages.js" */
/** @import {Tournament} from "../net/tournament.js" */
/** @import {AllGames} from "./all-games.js" */
/** @import {Organiser} from "./organiser.js" */

const CROSS_TABLE_LINES = 32;

/** @param {Tournament} tournament @param {Organiser | null} organiser */
export function standingsCard(tournament, organiser) {
  const element = make("div", "stack");
  const paging = new Paging("standings", update);

  async function update() {
    const { page } = paging;
    const { standings, more, round, about } = page === 1 ? tournament.state : await tournament.page(page);
    if (!paging.accepts(page, standings)) return;
    const action = organiser && !about.cancelled ? organiser.removal.bind(organiser) : undefined;
    const marked = tournament.client.player?.id;
    const contents =
      round > 0
        ? card(_("Standings"), standingsTable(standings, { marked, action }), paging.buttons(more))
        : card(_("Players"), entrants(standings, action), paging.buttons(more));
    refill(element, contents);
  }
  return { element, update };
}

/** @param {Placing[]} placings @param {((placing: Placing) => HTMLElement) | undefined} action */
function entrants(placings, action) {
  const lines = placings.map((placing) => {
    const { player, attendance } = placing;
    const away = attendance !== Attendance.PLAYING && make("span", "badge", _("left"));
    const who = make("span", "summary", make("span", "", linkedNameplate(player)));
    return make("li", { class: "entry", "data-key": player.id }, who, away, action?.(placing));
  });
  return entries(lines, _("Nobody has joined yet."));
}

/** Those who share a step may go on past the first page. @param {Tournament} tournament @param {AllGames} allGames */
export function podiumCard(tournament, allGames) {
  const element = make("div", "stack");
  function update() {
    const { status, about, standings, more } = tournament.state;
    const steps = status === Status.OVER && !about.cancelled && podium(more ? allGames.placings() : standings);
    refill(element, steps && make("div", "card", steps));
  }
  return { element, update };
}

/** @param {Tournament} tournament @param {AllGames} allGames */
export function crossTableCard(tournament, allGames) {
  const element = make("div", "stack whole");
  const paging = new Paging("cross table", update);

  function update() {
    const { status, round, about } = tournament.state;
    const placings = status === Status.OVER && round > 0 ? allGames.placings() : [];
    if (placings.length === 0) return;
    const end = paging.page * CROSS_TABLE_LINES;
    const marked = tournament.client.player?.id;
    const table = crossTable(placings, about, { marked, rows: [end - CROSS_TABLE_LINES, end] });
    refill(element, card(_("Cross table"), table, paging.buttons(end < placings.length)));
  }
  return { element, update };
}
