/** One player's page, at `p/<tag>`. */

import { isServersBot } from "../game/concepts.js";
import { _, ngettext } from "../game/translation.js";
import { gameTitle, joined, playerName, rating } from "../game/wording.js";
import { here } from "../net/address.js";
import { Refusal } from "../net/socket.js";
import { every, sleep } from "../net/timing.js";
import { card, deadEnd, link } from "../ui/controls.js";
import { make, mount, redraw } from "../ui/dom.js";
import { entries, nameplate } from "../ui/entries.js";
import { setTitle } from "../ui/navigation.js";
import { PagedList } from "../ui/paging.js";
import { report } from "../ui/report.js";
import { blockControl, blockedCard, reportControl } from "./blocking.js";
import { historyPath } from "./filters.js";
import { finishedEntry } from "./finished-entry.js";
import { progressCard } from "./progress.js";
import { ratingChart } from "./rating-chart.js";
import { resultsTable, tallyInWords } from "./tallies.js";

/** @import {ScreenContext} from "../ui/navigation.js" */

/** No notice says that another player has come, gone or finished a match. */
const REFRESH_MS = 15_000;
/** The server works out skill once it is asked for, which takes a moment for each game. */
const PENDING_MS = 1500;
const LOOKS_WHILE_PENDING = 6;
const STALE_AFTER = ["connected", "renamed", "inbox_changed"];

/** Without the capitals and the punctuation that a link picks up in a message. */
const tagHere = () => /^p\/(?:%23)?([a-z\d]{0,32})/i.exec(here())?.[1].toLowerCase() ?? "";

/** @param {ScreenContext} context */
export function profileScreen({ client, main, signal }) {
  const tag = tagHere();
  const own = tag === client.player?.tag;
  const blocked = new PagedList("blocked", async (page) => {
    const { players, more } = await client.request("blocked", { page }, signal);
    return { entries: players, more };
  });
  /** @type {Profiled | undefined} */
  let profile;
  let problem = "";

  async function load(looks = 0) {
    try {
      profile = await client.request("profile", { player: tag }, signal);
      if (profile.progress?.pending && looks > 0) sleep(PENDING_MS).then(() => load(looks - 1));
      if (own) await blocked.load();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem = error.message;
      // A refresh that fails in passing leaves the page as it was.
      if (error.code === "no_such_player") profile = undefined;
    }
    redraw();
  }

  /** @type {import("./blocking.js").Block} */
  async function block(player, blocking) {
    await client.attempt("block", { player: player.tag, blocked: blocking }, signal);
    await load();
  }

  function view() {
    setTitle(profile ? playerName(profile.player) : _("Profile"));
    if (!profile) return problem && make("div", "column", deadEnd(problem));
    const { player } = profile;
    const isBot = isServersBot(player);
    return make(
      "div",
      { class: "column profile", tabindex: -1 },
      heading(profile, own),
      !own && client.player && record(profile),
      own && progressCard(profile.progress),
      !isBot && ratings(profile),
      profile.results.length > 0 && card(_("Results"), resultsTable(profile.results)),
      recent(profile, own),
      own && blockedCard(blocked, block),
      !own && !isBot && client.player && [blockControl(profile, block), reportControl(() => report(client, player))],
    );
  }

  mount(main, view, signal);
  client.listen(({ type }) => STALE_AFTER.includes(type) && load(), signal);
  every(REFRESH_MS, signal, () => client.connected && load());
  load(LOOKS_WHILE_PENDING);
}

/** @param {Profiled} profile @param {boolean} own */
function heading({ player, connected, blocked }, own) {
  const words = connected ? _("Connected") : _("Not connected");
  const presence = make("p", { class: "presence-mark quiet", "data-connected": connected }, words);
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
function ratings({ ratings, ladder }) {
  const charts = ratings.map((each) => ratingHistory(gameTitle(each), each));
  if (ladder?.matches) charts.unshift(ratingHistory(_("Ladder rating"), ladder));
  return card(
    _("Ratings"),
    charts.length > 0 ? make("div", "results", charts) : make("p", "quiet", _("No rating yet.")),
  );
}

/** @param {string} title @param {RatingHistory | Ladder} history */
function ratingHistory(title, history) {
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
    make("div", "heading", make("h3", "", title), make("strong", "", rating(history.rating))),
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
