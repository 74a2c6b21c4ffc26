/** Starting a match, and the matches that there are to join, resume or watch. */

import { ensurePlayer } from "../account/dialogs.js";
import { Status } from "../game/concepts.js";
import { _ } from "../game/translation.js";
import { dueIn } from "../game/view.js";
import { duration, joined, playerName, spectatorCount, termsInWords } from "../game/wording.js";
import { every } from "../net/timing.js";
import { card, link } from "../ui/controls.js";
import { make, mount } from "../ui/dom.js";
import { entries, entryButton, linkedNameplate, matchEntry, summary } from "../ui/entries.js";
import { goToMatch, setTitle, untilNavigation } from "../ui/navigation.js";
import { pager } from "../ui/paging.js";
import { isDue, matchLists, tournamentLists } from "./lists.js";
import { joinQueue } from "./queue.js";
import { tournamentEntries } from "./tournaments.js";
import { welcome } from "./welcome.js";

/** @import {Listing, Waiting} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** Moves, and all that happens in private matches, come with no `lobby_changed`. */
const REFRESH_MS = 10_000;

/** The front page. @param {ScreenContext} context */
export function lobbyScreen(context) {
  showLobby(context, welcome(context.client));
}

/** @param {ScreenContext} context @param {() => Child} lead what comes before the lists */
export function showLobby({ client, main, signal }, lead) {
  const matches = matchLists(client, signal);
  const tournaments = tournamentLists(client, false, signal);

  function view() {
    const own = matches.own.shown?.entries ?? [];
    const live = matches.live.shown?.entries.map(liveEntry);
    setTitle(matches.own.shown?.anyDue && _("● Your move"));
    const toTournaments = make(
      "div",
      "heading",
      link("#new-tournament", "button", _("New tournament")),
      link("#tournaments", "", _("Finished tournaments")),
    );
    const lists = make(
      "div",
      { class: "stack", tabindex: -1 },
      own.length > 0 && card(_("Your matches"), entries(own.map(ownEntry)), pager(matches.own)),
      card(_("Tournaments"), tournamentEntries(tournaments), toTournaments),
      waitingCard(client, matches),
      live && card(_("Live matches"), entries(live, _("There is nothing to watch just now.")), pager(matches.live)),
    );
    return make("div", "lobby", lead(), lists);
  }

  function load() {
    matches.load();
    tournaments.load();
  }
  mount(main, view, signal);
  client.followLobby(load, signal);
  every(REFRESH_MS, signal, () => client.connected && load());
}

/** @param {Client} client @param {ReturnType<typeof matchLists>} lists */
function waitingCard(client, { queue, open }) {
  if (!queue.shown || !open.shown) return null;
  const seekers = queue.shown.entries.map((each) => queued(client, each));
  const invitations = open.shown.entries.map((each) => invitation(client, each));
  const nobody = seekers.length + invitations.length === 0;
  return card(
    _("Waiting for an opponent"),
    nobody && make("p", "quiet", _("Nobody is waiting. Start a match, and others will see it here.")),
    entries(seekers, "", "queue"),
    pager(queue),
    entries(invitations),
    pager(open),
  );
}

/** @param {Listing} listing */
function ownEntry(listing) {
  if (listing.invited) {
    const name = playerName(listing.invited);
    return matchEntry(
      listing,
      make("span", "badge open", _("Challenge")),
      _("Waiting for {name} to accept.", { name }),
    );
  }
  const left = dueIn(listing);
  return matchEntry(listing, ownBadge(listing), left ? _("{time} left", { time: duration(left) }) : "");
}

/** @param {Listing} listing */
function ownBadge(listing) {
  if (isDue(listing)) return make("span", "badge due", _("Your move"));
  if (listing.status !== Status.OPEN) return make("span", "badge", _("Their move"));
  if (listing.private) return make("span", "badge private", _("Private invitation"));
  return make("span", "badge open", _("Open invitation"));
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

/** @param {Client} client @param {Waiting} waiting */
function queued(client, { player, settings }) {
  return make(
    "li",
    // The same player on other terms is another offer.
    { class: "entry", key: JSON.stringify([player.id, settings]) },
    summary(linkedNameplate(player), joined(" · ", termsInWords(settings), _("rated"))),
    entryButton(_("Accept"), () => joinQueue(client, settings)),
  );
}

/** @param {Client} client @param {Listing} listing */
function invitation(client, { match, players, settings }) {
  async function join() {
    if (!(await ensurePlayer(client))) return;
    await client.attempt("join", { match }, untilNavigation());
    goToMatch(match);
  }
  return make(
    "li",
    { class: "entry", key: match },
    summary(linkedNameplate(players[0]), termsInWords(settings)),
    entryButton(_("Join"), join),
  );
}
