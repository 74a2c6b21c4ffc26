/** Finished matches: one's own, everyone's (`#history/everyone`), or those of the player with a tag. */

import { _ } from "../game/translation.js";
import { taggedName } from "../game/wording.js";
import { Refusal } from "../net/socket.js";
import { entries } from "../ui/entries.js";
import { setTitle } from "../ui/navigation.js";
import { card, deadEnd, link } from "../ui/old-controls.js";
import { fill, make, refill } from "../ui/old-dom.js";
import { Paging } from "../ui/paging.js";
import { filterForm } from "./filter-form.js";
import { filtersHere, historyPath, narrows, problemWithDays, requestFields } from "./filters.js";
import { finishedEntry } from "./finished-entry.js";

/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {ScreenContext} context */
export function historyScreen(context, whose = context.client.player ? "" : "everyone") {
  const { client, main, signal } = context;
  setTitle(_("History"));
  const everyone = whose === "everyone";
  const filters = filtersHere();
  if (everyone) filters.opponent = "";
  const days = { from: filters.from, to: filters.to };
  const other = everyone
    ? client.player && link(historyPath("", days), "", _("Show yours"))
    : link(historyPath("everyone", days), "", _("Show everyone's"));
  const list = make("div", { tabindex: -1 });
  const paging = new Paging("history", load);
  const heading = make("div", "heading", make("h1", "", _("History")), other);
  fill(main, make("div", "column", heading, filterForm(context, whose, filters), list));

  async function load() {
    const { page } = paging;
    try {
      const request = { page, everyone, player: (!everyone && whose) || null, ...requestFields(filters) };
      const { matches, more, player } = await client.request("history", request, signal);
      if (signal.aborted || !paging.accepts(page, matches)) return;
      const theirs = whose && player && _("Matches of {name}", { name: taggedName(player) });
      const title = everyone ? _("Everyone's matches") : theirs || _("Your matches");
      const items = matches.map((listing) => finishedEntry(listing, everyone));
      const none = narrows(filters) ? _("No match fits these filters.") : _("No finished matches to show.");
      refill(list, card(title, entries(items, none), paging.buttons(more)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refill(list, deadEnd(error.message));
    }
  }

  const problem = problemWithDays(days);
  if (problem) refill(list, deadEnd(problem));
  else load();
}
