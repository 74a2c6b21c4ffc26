/** The lists of tournaments: the unfinished ones in the lobby, and the finished ones on a screen of their own. */

import { Status } from "../game/concepts.js";
import { factsInWords, progressInWords, tournamentName } from "../game/tournament-wording.js";
import { _, date } from "../game/translation.js";
import { joined, termsInWords } from "../game/wording.js";
import { tournamentPath } from "../net/address.js";
import { entries, summary } from "../ui/entries.js";
import { setTitle } from "../ui/navigation.js";
import { card, link } from "../ui/old-controls.js";
import { classes, fill, make, refill } from "../ui/old-dom.js";
import { Paging } from "../ui/paging.js";

/** @import {TournamentListing} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {Client} client @param {AbortSignal} signal */
export function tournamentsCard(client, signal) {
  const { element: lists, load } = tournamentLists(client, false, signal);
  const links = make(
    "div",
    "heading",
    link("#new-tournament", "button", _("New tournament")),
    link("#tournaments", "", _("Finished tournaments")),
  );
  return { element: card(_("Tournaments"), lists, links), load };
}

/** @param {ScreenContext} context */
export function finishedTournamentsScreen({ client, main, signal }) {
  const { element, load } = tournamentLists(client, true, signal);
  setTitle(_("Finished tournaments"));
  fill(main, make("div", "column", make("section", "card", make("h1", "", _("Finished tournaments")), element)));
  load();
}

/**
 * The player's own come first, private ones too, and then the other public ones.
 * @param {Client} client @param {boolean} finished @param {AbortSignal} signal
 */
function tournamentLists(client, finished, signal) {
  const element = make("div", "stack");
  const ownPaging = new Paging("own tournaments", load);
  const publicPaging = new Paging("tournaments", load);

  /** @param {boolean} mine @param {number} page */
  const list = (mine, page) => client.request("tournaments", { finished, mine, page }, signal);

  async function load() {
    const pages = { own: ownPaging.page, open: publicPaging.page };
    const [own, open] = await Promise.all([
      client.player ? list(true, pages.own) : { tournaments: [], more: false },
      list(false, pages.open),
    ]);
    if (signal.aborted || !ownPaging.accepts(pages.own, own.tournaments)) return;
    if (!publicPaging.accepts(pages.open, open.tournaments)) return;
    const shown = new Set(own.tournaments.map(({ tournament }) => tournament));
    const others = open.tournaments.filter(({ tournament }) => !shown.has(tournament));
    refill(
      element,
      finished && shown.size + others.length === 0 && make("p", "quiet", _("No tournament has finished yet.")),
      entries(own.tournaments.map((each) => entry(each, true))),
      ownPaging.buttons(own.more),
      entries(others.map((each) => entry(each, false))),
      publicPaging.buttons(open.more),
    );
  }
  return { element, load };
}

/** @param {TournamentListing} about @param {boolean} own */
function entry(about, own) {
  const { tournament, settings, status, ended_at: endedAt } = about;
  const name = tournamentName(about);
  const title = [make("b", "", name), own && make("small", "", " ", _("yours"))];
  const detail = joined(" · ", factsInWords(about), termsInWords(settings));
  const progress = endedAt === null ? progressInWords(about) : date(endedAt);
  const badge = make("span", classes("badge", status === Status.OPEN && "open"), progress);
  const toPage = link(tournamentPath(tournament), "match-link", make("span", "unseen", name), badge);
  return make("li", { class: "entry", "data-key": tournament }, summary(title, detail), toPage);
}
