/** The lists of tournaments: the unfinished ones in the lobby, and the finished ones on a screen of their own. */

import { Status } from "../game/concepts.js";
import { factsInWords, progressInWords, tournamentName } from "../game/tournament-wording.js";
import { _, date } from "../game/translation.js";
import { joined, termsInWords } from "../game/wording.js";
import { tournamentPath } from "../net/address.js";
import { link } from "../ui/controls.js";
import { classes, make, mount } from "../ui/dom.js";
import { entries, summary } from "../ui/entries.js";
import { setTitle } from "../ui/navigation.js";
import { pager } from "../ui/paging.js";
import { tournamentLists } from "./lists.js";

/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {ScreenContext} context */
export function finishedTournamentsScreen({ client, main, signal }) {
  const lists = tournamentLists(client, true, signal);
  function view() {
    const title = _("Finished tournaments");
    setTitle(title);
    const list = tournamentEntries(lists, _("No tournament has finished yet."));
    return make("div", "column", make("section", "card", make("h1", "", title), list));
  }
  mount(main, view, signal);
  lists.load();
}

/** The player's own come first. @param {ReturnType<typeof tournamentLists>} lists @param {string} [otherwise] */
export function tournamentEntries({ own, listed }, otherwise) {
  if (!own.shown || !listed.shown) return null;
  const ownIds = own.shown.entries.map(({ tournament }) => tournament);
  const others = listed.shown.entries.filter(({ tournament }) => !ownIds.includes(tournament));
  const otherLines = others.map((each) => entry(each, false));
  return [...ownTournaments(own), entries(otherLines, ownIds.length ? "" : otherwise), pager(listed)];
}

/** @param {ReturnType<typeof tournamentLists>["own"]} own */
export const ownTournaments = (own) => [
  entries(own.shown?.entries.map((each) => entry(each, true)) ?? [], "", "own"),
  pager(own),
];

/** @param {TournamentListing} about @param {boolean} own */
function entry(about, own) {
  const { tournament, settings, status, ended_at: endedAt } = about;
  const name = tournamentName(about);
  const title = [make("b", { translate: "no" }, name), own && make("small", "", " ", _("yours"))];
  const detail = joined(" · ", factsInWords(about), termsInWords(settings));
  const progress = endedAt === null ? progressInWords(about) : date(endedAt);
  const badge = make("span", classes("badge", status === Status.OPEN && "open"), progress);
  const toPage = link(tournamentPath(tournament), "match-link", make("span", "unseen", name), badge);
  return make("li", { class: "entry", key: tournament }, summary(title, detail), toPage);
}
