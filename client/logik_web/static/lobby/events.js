/** The tournaments that there are to join, and the matches that there are to watch. */

import { _ } from "../game/translation.js";
import { joined, spectatorCount } from "../game/wording.js";
import { card, link } from "../ui/controls.js";
import { make } from "../ui/dom.js";
import { entries, matchEntry } from "../ui/entries.js";
import { PagedList, pager } from "../ui/paging.js";
import { keepFresh, tournamentLists } from "./lists.js";
import { tournamentEntries } from "./tournaments.js";

/** @import {Client} from "../net/client.js" */

/** Gives the view. @param {Client} client @param {AbortSignal} signal */
export function eventCards(client, signal) {
  const tournaments = tournamentLists(client, false, signal);
  const live = new PagedList(
    "live",
    async (page) => (await client.request("browse", { follow: true, live: page }, signal)).live,
  );
  keepFresh(client, () => Promise.all([live.load(), tournaments.load()]), signal);
  return () => {
    const matches = live.shown?.entries.map(liveEntry);
    const toTournaments = make(
      "div",
      "heading",
      link("#new-tournament", "button", _("New tournament")),
      link("#tournaments", "", _("Finished tournaments")),
    );
    return make(
      "div",
      { class: "stack", tabindex: -1 },
      card(_("Tournaments"), tournamentEntries(tournaments), toTournaments),
      matches && card(_("Live matches"), entries(matches, _("There is nothing to watch just now.")), pager(live)),
    );
  };
}

/** @param {Listing} listing */
function liveEntry(listing) {
  const { turn, spectators } = listing;
  const progress = joined(
    " · ",
    turn ? _("turn {turn}", { turn }) : _("setting codes"),
    spectators && spectatorCount(spectators),
  );
  return matchEntry(listing, make("span", "badge", _("Watch")), progress);
}
