/** One player's page, at `p/<tag>`. */

import { isServersBot } from "../game/concepts.js";
import { _, ngettext } from "../game/translation.js";
import { gameTitle, joined, playerName, rating } from "../game/wording.js";
import { here } from "../net/address.js";
import { Refusal } from "../net/socket.js";
import { every } from "../net/timing.js";
import { entries, nameplate } from "../ui/entries.js";
import { setTitle } from "../ui/navigation.js";
import { card, deadEnd, link } from "../ui/old-controls.js";
import { fill, make, refill } from "../ui/old-dom.js";
import { blockControl, blockedList } from "./blocking.js";
import { historyPath } from "./filters.js";
import { finishedEntry } from "./finished-entry.js";
import { ratingChart } from "./rating-chart.js";
import { resultsTable, tallyInWords } from "./tallies.js";

/** @import {Profiled, RatingHistory} from "../game/messages.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** No notice says that another player has come, gone or finished a match. */
const REFRESH_MS = 15_000;
const STALE_AFTER = ["connected", "renamed", "inbox_changed"];

/** Without the capitals and the punctuation that a link picks up in a message. */
const tagHere = () => /^p\/(?:%23)?([a-z\d]{0,32})/i.exec(here())?.[1].toLowerCase() ?? "";

/** @param {ScreenContext} context */
export function profileScreen(context) {
  const { client, main, signal } = context;
  setTitle(_("Profile"));
  const tag = tagHere();
  const own = tag === client.player?.tag;
  const blocked = own ? blockedList(context) : null;
  const page = make("div", { class: "stack", tabindex: -1 });
  fill(main, make("div", "column profile", page, blocked?.element));

  /** @param {Profiled} profile */
  function show(profile) {
    setTitle(playerName(profile.player));
    const isBot = isServersBot(profile.player);
    refill(
      page,
      heading(profile, own),
      !own && client.player && record(profile),
      !isBot && ratings(profile),
      profile.results.length > 0 && card(_("Results"), resultsTable(profile.results)),
      recent(profile, own),
      !own && !isBot && client.player && blockControl(context, profile.player, profile.blocked, load),
    );
  }

  async function load() {
    try {
      const profile = await client.request("profile", { player: tag }, signal);
      if (signal.aborted) return;
      show(profile);
      await blocked?.load();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // A refresh that fails in passing leaves the page as it was.
      if (error.code !== "no_such_player" && page.hasChildNodes()) return;
      refill(page, deadEnd(error.message));
    }
  }

  client.listen(({ type }) => STALE_AFTER.includes(type) && load(), signal);
  every(REFRESH_MS, signal, () => client.connected && load());
  load();
}

/** @param {Profiled} profile @param {boolean} own */
function heading({ player, connected, blocked }, own) {
  const presence = make("p", { class: "presence-mark", "data-connected": connected });
  fill(presence, connected ? _("Connected") : _("Not connected"));
  const canChallenge = !own && !blocked && !isServersBot(player);
  return make(
    "div",
    "heading",
    make("div", "", make("h1", "", nameplate(player, "")), presence),
    canChallenge && link(`./?with=${player.tag}`, "button primary", _("Challenge")),
    blocked && make("p", "problem", _("You have blocked this player.")),
  );
}

/** @param {Profiled} profile */
function record({ player, versus }) {
  const played = versus.wins + versus.losses + versus.draws > 0;
  const ours = link(historyPath("", { opponent: player.tag }), "", _("Show your matches together"));
  return card(
    _("Your record against them"),
    played
      ? make("div", "heading", make("p", "", tallyInWords(versus)), ours)
      : make("p", "quiet", _("You have no result against this player yet.")),
  );
}

/** @param {Profiled} profile */
function ratings({ ratings }) {
  const charts = make("div", "results", ratings.map(ratingInGame));
  return card(_("Ratings"), ratings.length > 0 ? charts : make("p", "quiet", _("No rating yet.")));
}

/** @param {RatingHistory} history */
function ratingInGame(history) {
  const { matches, points } = history;
  const detail = joined(
    " · ",
    ngettext("{count} rated match", "{count} rated matches", matches),
    history.rating.provisional && _("provisional"),
    points.length > 0 && points.length < matches && ngettext("{count} is shown", "{count} are shown", points.length),
  );
  return make(
    "div",
    "",
    make("div", "heading", make("h3", "", gameTitle(history)), make("strong", "", rating(history.rating))),
    make("p", "quiet", detail),
    points.length > 0 && ratingChart(points),
  );
}

/** @param {Profiled} profile @param {boolean} own */
function recent({ player, matches }, own) {
  const items = matches.map((listing) => finishedEntry(listing, false));
  return card(
    _("Recent matches"),
    entries(items, _("No finished matches to show.")),
    items.length > 0 && link(historyPath(own ? "" : player.tag), "", _("Show the whole history")),
  );
}
