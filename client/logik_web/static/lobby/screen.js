/** The front page: what to play next, who is waiting, and the player's own matches. */

import { ensurePlayer } from "../account/dialogs.js";
import { Status } from "../game/concepts.js";
import { _, N_, translateAround } from "../game/translation.js";
import { dueIn, isAlone } from "../game/view.js";
import { briefTerms, duration, joined, playerName, printable, termsInWords } from "../game/wording.js";
import { DailyCode } from "../net/daily.js";
import { card, link } from "../ui/controls.js";
import { make, mount, redraw } from "../ui/dom.js";
import { entries, entryButton, linkedNameplate, matchEntry, summary } from "../ui/entries.js";
import { goToMatch, setTitle, untilNavigation } from "../ui/navigation.js";
import { usualTerms } from "../ui/one-click-match.js";
import { pager } from "../ui/paging.js";
import { isDue, keepFresh, matchLists, tournamentLists } from "./lists.js";
import { acceptWaiting } from "./queue.js";
import { ownTournaments } from "./tournaments.js";
import { waysToPeople, welcome } from "./welcome.js";

/** @import {Client} from "../net/client.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {ScreenContext} context */
export function lobbyScreen({ client, main, signal }) {
  const matches = matchLists(client, signal);
  const tournaments = tournamentLists(client, false, signal).own;
  const daily = new DailyCode(client, signal, redraw);
  const lead = welcome(client, daily, () => matches.own.shown?.entries.find(isOnTheLadder), signal);
  const people = waysToPeople(client);

  function view() {
    // Today's code has a place of its own.
    const own = matches.own.shown?.entries.filter(({ match }) => match !== daily.standing?.match) ?? [];
    setTitle(matches.own.shown?.anyDue && _("● Your move"));
    const lists = make(
      "div",
      { class: "stack", tabindex: -1 },
      waitingCard(client, matches, people()),
      own.length > 0 && card(_("Your matches"), entries(own.map(ownEntry)), pager(matches.own)),
      Boolean(tournaments.shown?.entries.length) && card(_("Tournaments"), ownTournaments(tournaments)),
      furtherIn(client),
    );
    return make("div", "lobby front", club(client), lead(), lists);
  }

  function load() {
    matches.load();
    tournaments.load();
  }
  mount(main, view, signal);
  keepFresh(client, load, signal);
}

/** @param {Client} client */
function club({ club: title, welcome: { server } }) {
  const about = server.about && make("p", { class: "quiet", dir: "auto" }, printable(server.about));
  return (title || about) && make("div", "club", title && make("h2", { translate: "no" }, title), about);
}

/**
 * The list comes last, so that the buttons stay where they are when it changes.
 * @param {Client} client @param {ReturnType<typeof matchLists>} lists @param {Child} buttons
 */
function waitingCard(client, { queue, open }, buttons) {
  const seekers = queue.shown?.entries.map((each) => queued(client, each)) ?? [];
  const invitations = open.shown?.entries.map((each) => invitation(client, each)) ?? [];
  const nobody = queue.shown && seekers.length + invitations.length === 0;
  return make(
    "section",
    { class: "card people", "aria-label": _("Waiting for an opponent") },
    buttons,
    nobody && make("p", "quiet", _("Nobody else is waiting just now.")),
    entries(seekers, "", "queue"),
    pager(queue),
    entries(invitations),
    pager(open),
  );
}

/** @param {Listing} listing */
function isOnTheLadder(listing) {
  const { variant, mode, rows } = usualTerms({});
  const { settings, coached } = listing;
  return (
    isAlone(listing) && !coached && settings.variant === variant && settings.mode === mode && settings.rows === rows
  );
}

/** @param {Client} client */
function furtherIn({ player }) {
  return make(
    "div",
    "further",
    link("#new-match", "", _("More ways to play")),
    player && [link(`p/${player.tag}`, "", _("Your progress")), link("#learn", "", _("Learn"))],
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

/** @param {Client} client @param {Seeker} waiting */
function queued(client, { player, settings }) {
  return make(
    "li",
    // The same player on other terms is another offer.
    { class: "entry", key: JSON.stringify([player.id, settings]) },
    summary(
      translateAround(N_("{name} is waiting for an opponent"), { name: linkedNameplate(player) }),
      joined(" · ", briefTerms(settings), _("rated")),
    ),
    entryButton(_("Accept"), () => acceptWaiting(client, { player, settings }), { class: "primary" }),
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
