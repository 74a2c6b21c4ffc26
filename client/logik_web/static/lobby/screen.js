/** Starting a match, and the matches that there are to join, resume or watch. */

import { ensurePlayer } from "../account/dialogs.js";
import { Status } from "../game/concepts.js";
import { _ } from "../game/translation.js";
import { dueIn } from "../game/view.js";
import { duration, joined, playerName, spectatorCount, termsInWords } from "../game/wording.js";
import { every } from "../net/timing.js";
import { entries, linkedNameplate, matchEntry, summary } from "../ui/entries.js";
import { ignoreMisclicks } from "../ui/misclicks.js";
import { goToMatch, setTitle, untilNavigation } from "../ui/navigation.js";
import { button, card } from "../ui/old-controls.js";
import { fill, make, refill } from "../ui/old-dom.js";
import { Paging } from "../ui/paging.js";
import { joinQueue } from "./queue.js";
import { tournamentsCard } from "./tournaments.js";
import { welcome } from "./welcome.js";

/** @import {Listing, Waiting} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** Moves, and all that happens in private matches, come with no `lobby_changed`. */
const REFRESH_MS = 10_000;
const BROWSED = /** @type {const} */ (["queue", "open", "live"]);

/** The front page. @param {ScreenContext} context */
export function lobbyScreen(context) {
  showLists(context, welcome(context.client));
}

/** @param {ScreenContext} context @param {HTMLElement} lead what comes before them */
export function showLists({ client, main, signal }, lead) {
  const own = make("div", "stack");
  const others = make("div", "stack");
  const tournaments = tournamentsCard(client, signal);
  const lists = make("div", { class: "stack", tabindex: -1 }, own, tournaments.element, others);
  const paging = {
    own: new Paging("own", loadOwn),
    queue: new Paging("queue", loadOthers),
    open: new Paging("open", loadOthers),
    live: new Paging("live", loadOthers),
  };
  fill(main, make("div", "lobby", lead, lists));
  ignoreMisclicks(lists);

  async function loadOwn() {
    const { page } = paging.own;
    const { matches, more } = await client.request("unfinished", { page }, signal);
    // Due moves come first, so the first page says whether there is any.
    const first = page === 1 ? matches : (await client.request("unfinished", {}, signal)).matches;
    if (signal.aborted || !paging.own.accepts(page, matches)) return;
    refill(
      own,
      matches.length > 0 && card(_("Your matches"), entries(matches.map(ownEntry)), paging.own.buttons(more)),
    );
    setTitle(first.some(isDue) && _("● Your move"));
  }

  async function loadOthers() {
    const pages = { queue: paging.queue.page, open: paging.open.page, live: paging.live.page };
    const reply = await client.request("browse", { follow: true, ...pages }, signal);
    if (signal.aborted || !BROWSED.every((list) => paging[list].accepts(pages[list], reply[list].entries))) return;
    const { queue, open, live } = reply;
    const nobody = queue.entries.length === 0 && open.entries.length === 0;
    refill(
      others,
      card(
        _("Waiting for an opponent"),
        nobody && make("p", "quiet", _("Nobody is waiting. Start a match, and others will see it here.")),
        entries(queue.entries.map((each) => queued(client, each))),
        paging.queue.buttons(queue.more),
        entries(open.entries.map((each) => invitation(client, each))),
        paging.open.buttons(open.more),
      ),
      card(
        _("Live matches"),
        entries(live.entries.map(liveEntry), _("There is nothing to watch just now.")),
        paging.live.buttons(live.more),
      ),
    );
  }

  function load() {
    if (client.player) loadOwn();
    loadOthers();
    tournaments.load();
  }
  client.followLobby(load, signal);
  every(REFRESH_MS, signal, () => client.connected && load());
}

/** @param {Listing} listing */
const isDue = ({ prompt, seat }) => seat !== null && Boolean(prompt?.seats.includes(seat));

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
    { class: "entry", "data-key": JSON.stringify([player.id, settings]) },
    summary(linkedNameplate(player), joined(" · ", termsInWords(settings), _("rated"))),
    button(_("Accept"), () => joinQueue(client, settings)),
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
    { class: "entry", "data-key": match },
    summary(linkedNameplate(players[0]), termsInWords(settings)),
    button(_("Join"), join),
  );
}
