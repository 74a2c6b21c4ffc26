/** Connects, and shows the screen that the address names. */

import { CONNECTION_PROMPTS } from "./account/dialogs.js";
import { takeLinkedToken } from "./account/private-link.js";
import { chooseToken, identityOf, refusedScreen } from "./account/sign-in.js";
import { useTables } from "./game/tables.js";
import { _, N_, translate } from "./game/translation.js";
import { Header } from "./header/header.js";
import { inboxBadge } from "./inbox/badge.js";
import { Inbox } from "./inbox/inbox.js";
import { reportLatePairings, resumeQueue } from "./lobby/queue.js";
import { fileUrl, here, matchHere, tournamentHere } from "./net/address.js";
import { Client } from "./net/client.js";
import { onLanguageChange, usePreferredLanguage } from "./net/language.js";
import { loaded, prefetchMatchCode } from "./net/loading.js";
import { handOver, isForgotten, makeCurrent, onForgetting } from "./net/players.js";
import { Refusal } from "./net/socket.js";
import { closeDialogs, toast } from "./ui/dialogs.js";
import { redraw } from "./ui/dom.js";
import { followLink, setTitle } from "./ui/navigation.js";
import { make } from "./ui/old-dom.js";

/** @import {MatchStarts} from "./inbox/match-starts.js" */
/** @import {Screen, ScreenContext} from "./ui/navigation.js" */

/** The server's `static_files.py` knows which of these each path leads to, and has the page preload it. */
const SCREENS = {
  lobby: lazyScreen(async () => (await import("./lobby/screen.js")).lobbyScreen),
  match: lazyScreen(async () => (await import("./match-page.js")).matchPageUnder(header)),
  profile: lazyScreen(async () => (await import("./results/profile.js")).profileScreen),
  tournament: lazyScreen(async () => (await import("./tournament/screen.js")).tournamentScreen),
  projector: lazyScreen(async () => (await import("./tv/tournament.js")).tournamentTv),
  tv: lazyScreen(async () => (await import("./tv/screen.js")).tvScreen),
};
const PAGES = new Map([
  ["#learn", lazyScreen(async () => (await import("./learn/screen.js")).learnScreen)],
  ["#new-match", lazyScreen(async () => (await import("./lobby/new-match-screen.js")).newMatchScreen)],
  ["#history", lazyScreen(async () => (await import("./results/history.js")).historyScreen)],
  ["#leaderboard", lazyScreen(async () => (await import("./results/leaderboard.js")).leaderboardScreen)],
  ["#statistics", lazyScreen(async () => (await import("./results/statistics.js")).statisticsScreen)],
  ["#tournaments", lazyScreen(async () => (await import("./lobby/tournaments.js")).finishedTournamentsScreen)],
  ["#new-tournament", lazyScreen(async () => (await import("./lobby/new-tournament.js")).newTournamentScreen)],
]);

const RECONNECTING = N_("The connection is lost. Reconnecting...");

useTables(await (await fetch(fileUrl("tables.json"))).json());
await usePreferredLanguage();

// The TV is always a guest, so that it cannot show the code of whoever set it up.
const tv = /^(t\/[^/]+\/)?tv\/?$/.test(here());
const client = new Client({ saved: !tv, prompts: CONNECTION_PROMPTS });
const onScreen = () => context.match?.state;
const rules = async () => (await loaded(import("./ui/rules.js"))).showRules(onScreen());
const inbox = new Inbox(client);
const showInbox = async () => (await loaded(import("./inbox/dialog.js"))).showInbox(client, inbox);
const badge = inboxBadge(client, inbox);
const header = new Header(client, rules, badge.element);
/** @type {MatchStarts | undefined} */
let starts;
let screenLifetime = new AbortController();
/** @type {ScreenContext} */
let context = { client, main: make("main"), signal: screenLifetime.signal, showInbox };
/** Whether the tab is somebody, if only a guest. Until then it has no screen but those of `sign-in.js`. */
let signedIn = false;
/** The token of a private link that is still being asked about. */
let undecided = "";

/**
 * Once its code is there, a screen follows the last one at once, so that no key falls between them.
 * @param {() => Promise<Screen>} load @returns {Screen}
 */
function lazyScreen(load) {
  /** @type {Screen | undefined} */
  let screen;
  return async (shown, argument) => {
    screen ??= await loaded(load());
    if (!shown.signal.aborted) await screen(shown, argument);
  };
}

function clearScreen() {
  screenLifetime.abort();
  screenLifetime = new AbortController();
  // A screen gets an element of its own, so that a reply that comes late draws on nothing.
  const main = make("main", { tabindex: -1 });
  context.main.replaceWith(main);
  context = { client, main, signal: screenLifetime.signal, showInbox };
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  setTitle();
}

/** A screen that waits for its code or for its first answer has drawn nothing. It replaces this when it does. */
function explainBlankScreen() {
  if (client.connected || context.main.hasChildNodes()) return;
  context.main.append(make("div", "column one-card", make("p", "card reconnecting", translate(RECONNECTING))));
}

function show() {
  signedIn = true;
  clearScreen();
  explainBlankScreen();
  header.show();
  badge.update();
  inbox.refresh();
  const [page, argument] = location.hash.split("/");
  // A link that names whom to challenge goes straight to the form.
  const form = new URLSearchParams(location.search).has("with") ? PAGES.get("#new-match") : undefined;
  if (tv && tournamentHere()) SCREENS.projector(context, tournamentHere());
  else if (tv) SCREENS.tv(context, "");
  else if (here().startsWith("t/")) SCREENS.tournament(context, tournamentHere());
  else if (here().startsWith("p/")) SCREENS.profile(context, "");
  else if (here().startsWith("m/")) SCREENS.match(context, matchHere());
  else (PAGES.get(page) ?? form ?? SCREENS.lobby)(context, argument);
}

/** What the front page will ask for, so that it can go out with the hello. @param {string} token */
function firstRequests(token) {
  if (here() || location.hash) return [];
  const lists = [
    { type: "browse", follow: true, queue: 1, open: 1, live: 1 },
    { type: "tournaments", finished: false, mine: false, page: 1 },
  ];
  const own = [
    { type: "unfinished", page: 1 },
    { type: "tournaments", finished: false, mine: true, page: 1 },
  ];
  return token ? [...lists, ...own] : lists;
}

/** Nothing of the player stays on the screen, even if there is no connection to become another with. */
function signOut() {
  signedIn = false;
  client.leave();
  inbox.clear();
  starts?.clear();
  closeDialogs();
  clearScreen();
  header.showBrandOnly();
  header.showOutage("");
}

/** @param {string} linked the token of a private link, or "" */
async function signIn(linked = "") {
  signOut();
  let token = "";
  try {
    undecided = linked;
    if (!tv) token = await chooseToken(context, linked);
    undecided = "";
    header.showOutage(N_("Connecting…"));
    await client.become(identityOf(token), undefined, firstRequests(token));
    resumeQueue(client);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(error, token);
  }
}

/** @param {Refusal} refusal @param {string} token who was refused */
function showRefusal(refusal, token) {
  if (refusal.code === "bad_token" && token) {
    goOnAsGuest();
    toast(refusal.message, { lasting: true });
  } else {
    signOut();
    refusedScreen(context, refusal, token);
  }
}

/** Its code comes after the first screen's, so it is told of any match that began meanwhile. */
async function loadForEveryScreen() {
  /** @type {string[]} */
  const begun = [];
  const loading = new AbortController();
  client.listen((heard) => heard.type === "started" && begun.push(heard.match), loading.signal);
  const { runOnEveryScreen } = await loaded(import("./every-screen.js"));
  loading.abort();
  starts = runOnEveryScreen(client, inbox, onScreen);
  header.element.after(starts.element);
  for (const match of begun) starts.hear(match);
}

function goOnAsGuest() {
  makeCurrent("");
  signIn();
}

function dropForgotten() {
  const { token } = client.welcome;
  if (!token || !isForgotten(token)) return;
  goOnAsGuest();
  toast(_("This browser has forgotten the player, so you are now a guest."));
}

client.listen(redraw);
client.listen((heard) => {
  if (heard.type === "disconnected") {
    header.showOutage(RECONNECTING);
    explainBlankScreen();
  }
  if (heard.type === "connected" || heard.type === "switched") header.showOutage("");
  if (heard.type === "switched") {
    inbox.clear();
    starts?.clear();
    show();
    dropForgotten();
  }
  if (heard.type === "renamed") header.showName();
  if (heard.type === "refused") showRefusal(heard.refusal, client.welcome.token ?? "");
});
reportLatePairings(client);
onForgetting(dropForgotten);
onLanguageChange(() => (signedIn ? show() : signIn(undecided)));
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});
addEventListener("popstate", () => {
  const linked = takeLinkedToken();
  if (signedIn && !linked) show();
  else signIn(linked);
});
// One of these comes before every way of opening a link in a new tab, a phone's long press included.
for (const type of ["pointerdown", "contextmenu", "click"]) {
  document.addEventListener(type, ({ target }) => {
    const anchor = /** @type {Element} */ (target).closest("a");
    if (anchor) handOver(anchor.href, client.player?.tag ?? "");
  });
}
document.addEventListener("click", followLink);
// Left relative, these addresses would be resolved anew against each screen's path.
for (const each of document.querySelectorAll("link")) {
  if (each.rel !== "stylesheet") each.setAttribute("href", each.href);
}
if (tv) header.shrinkToCorner();
document.body.append(header.element, context.main);
signIn(takeLinkedToken()).then(() => (tv ? undefined : prefetchMatchCode()));
loadForEveryScreen();
