/** Finished matches: one's own, everyone's (`#history/everyone`), or those of the player with a tag. */

import { _ } from "../game/translation.js";
import { taggedName } from "../game/wording.js";
import { orRefusal, Refusal } from "../net/socket.js";
import { card, deadEnd, link } from "../ui/controls.js";
import { make, mount } from "../ui/dom.js";
import { entries } from "../ui/entries.js";
import { setTitle } from "../ui/navigation.js";
import { PagedList, pager } from "../ui/paging.js";
import { filterForm } from "./filter-form.js";
import { filtersHere, historyPath, narrows, problemWithDays, requestFields } from "./filters.js";
import { finishedEntry } from "./finished-entry.js";

/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {ScreenContext} context */
export function historyScreen(context, whose = context.client.player ? "" : "everyone") {
  const { client, main, signal } = context;
  const everyone = whose === "everyone";
  const filters = { ...filtersHere(), ...(everyone && { opponent: "" }) };
  const days = { from: filters.from, to: filters.to };
  const form = filterForm(context, whose, filters);
  const list = new PagedList("history", async (page) => {
    const request = { page, everyone, player: (!everyone && whose) || null, ...requestFields(filters) };
    const reply = await orRefusal(client.request("history", request, signal));
    if (reply instanceof Refusal) return { entries: [], more: false, problem: reply.message };
    return { entries: reply.matches, more: reply.more, player: reply.player };
  });

  function matchesCard() {
    const problem = problemWithDays(days) || list.shown?.problem;
    if (problem) return deadEnd(problem);
    if (!list.shown) return null;
    const { player } = list.shown;
    const theirs = whose && player && _("Matches of {name}", { name: taggedName(player) });
    const title = everyone ? _("Everyone's matches") : theirs || _("Your matches");
    const items = list.shown.entries.map((listing) => finishedEntry(listing, everyone));
    const none = narrows(filters) ? _("No match fits these filters.") : _("No finished matches to show.");
    return card(title, entries(items, none), pager(list));
  }

  function view() {
    setTitle(_("History"));
    const other = everyone
      ? client.player && link(historyPath("", days), "", _("Show yours"))
      : link(historyPath("everyone", days), "", _("Show everyone's"));
    return make("div", "column", make("div", "heading", make("h1", "", _("History")), other), form(), matchesCard());
  }

  mount(main, view, signal);
  if (!problemWithDays(days)) list.load();
}
