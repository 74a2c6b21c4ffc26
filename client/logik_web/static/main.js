/** Connects, and shows the screen that the address names. */

import { takeLink } from "./account/codes.js";
import { CONNECTION_PROMPTS } from "./account/dialogs.js";
import { chooseToken, identityOf, refusedScreen, takeNotifiedPlayer } from "./account/sign-in.js";
import { useTables } from "./game/tables.js";
import { _, translate } from "./game/translation.js";
import { Header, RECONNECTING } from "./header/header.js";
import { Inbox } from "./inbox/inbox.js";
import { queueLine, resumeQueue } from "./lobby/queue.js";
import { fileUrl, here, matchHere, tournamentHere } from "./net/address.js";
import { Client, reportVisibility } from "./net/client.js";
import { usePreferredLanguage } from "./net/language.js";
import { loaded, prefetchMatchCode } from "./net/loading.js";
import { handOver, isForgotten, makeCurrent, noteUse, onForgetting, playerTagged } from "./net/players.js";
import { Refusal } from "./net/socket.js";
import { NEVER } from "./net/timing.js";
import { closeDialogs, toast } from "./ui/dialogs.js";
import { make, mount, redraw } from "./ui/dom.js";
import { followLink, setTitle } from "./ui/navigation.js";

/** @import {Screen, ScreenContext} from "./ui/navigation.js" */

/** The server's `static_files.py` knows which of these each path leads to, and has the page preload it. */
const SCREENS = {
  lobby: lazyScreen(async () => (await import("./lobby/screen.js")).lobbyScreen),
  match: lazyScreen(async () => (await import("./match-page.js")).matchPage),
  profile: lazyScreen(async () => (await import("./results/profile.js")).profileScreen),
  tournament: lazyScreen(async () => (await import("./tournament/screen.js")).tournamentScreen),
  projector: lazyScreen(async () => (await import("./tv/tournament.js")).tournamentTv),
  tv: lazyScreen(async () => (await import("./tv/screen.js")).tvScreen),
};
const PAGES = new Map([
  ["#learn", lazyScreen(async () => (await import("./learn/screen.js")).learnScreen)],
  ["#daily", lazyScreen(async () => (await import("./lobby/daily.js")).dailyScreen)],
  ["#new-match", lazyScreen(async () => (await import("./lobby/new-match-screen.js")).newMatchScreen)],
  ["#history", lazyScreen(async () => (await import("./results/history.js")).historyScreen)],
  ["#leaderboard", lazyScreen(async () => (await import("./results/leaderboard.js")).leaderboardScreen)],
  ["#statistics", lazyScreen(async () => (await import("./results/statistics.js")).statisticsScreen)],
  ["#tournaments", lazyScreen(async () => (await import("./lobby/tournaments.js")).finishedTournamentsScreen)],
  ["#new-tournament", lazyScreen(async () => (await import("./lobby/new-tournament.js")).newTournamentScreen)],
]);

useTables(await loaded(fetch(fileUrl("tables.json")).then((response) => response.json())));
await usePreferredLanguage();
// This text is hidden if `boot.js` has given up on the browser, or is about to load the page again.
if (document.getElementById("loading")?.hidden) await NEVER;

// The TV is always a guest, so that it cannot show the code of whoever set it up.
const tv = /^(t\/[^/]+\/)?tv\/?$/.test(here());
const client = new Client({ saved: !tv, prompts: CONNECTION_PROMPTS });
reportVisibility(client);
const inbox = new Inbox(client);
const onScreen = () => context.match?.state;
const showRules = async () => (await loaded(import("./ui/rules.js"))).showRules(onScreen());
const showInbox = async () => (await loaded(import("./inbox/dialog.js"))).showInbox(client, inbox);
const header = new Header(client, inbox, { showRules, showInbox, inCorner: tv });
let screenLifetime = new AbortController();
/** @type {ScreenContext} */
let context = { client, main: partOfPage("main"), signal: screenLifetime.signal, showInbox };

/** @param {string} selector */
function partOfPage(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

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
  const main = /** @type {HTMLElement} */ (context.main.cloneNode());
  context.main.replaceWith(main);
  context = { client, main, signal: screenLifetime.signal, showInbox };
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  setTitle();
  redraw();
}

/** A screen that waits for its code or for its first answer has drawn nothing. @param {HTMLElement} main */
function whyBlank(main) {
  if (client.connected || main.querySelector(":scope > :not(.reconnecting)")) return null;
  return make("div", "reconnecting column one-card", make("p", "card", translate(RECONNECTING)));
}

function show() {
  header.stage = "signed in";
  clearScreen();
  mount(context.main, () => whyBlank(context.main), context.signal);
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
  const lists = [{ type: "browse", follow: true, queue: 1, open: 1 }, { type: "daily" }];
  const own = [
    { type: "ladder" },
    { type: "unfinished", page: 1 },
    { type: "tournaments", finished: false, mine: true, page: 1 },
  ];
  return token ? [...lists, ...own] : lists;
}

/** Nothing of the player stays on the screen, even if there is no connection to become another with. */
function signOut() {
  header.stage = "nobody";
  client.leave();
  inbox.clear();
  closeDialogs();
  clearScreen();
}

async function signIn() {
  signOut();
  let token = "";
  try {
    if (!tv) token = await chooseToken(context);
    header.stage = "connecting";
    redraw();
    await client.become(identityOf(token), undefined, firstRequests(token));
    resumeQueue(client);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(error, token);
  }
}

/** @param {Refusal} refusal @param {string} token who was refused */
function showRefusal(refusal, token) {
  signOut();
  refusedScreen(context, refusal, token);
}

/** The browser may have the same player under a new token. */
function dropForgotten() {
  const { token, player } = client.welcome;
  if (!token || !isForgotten(token)) return;
  const successor = playerTagged(player?.tag);
  makeCurrent(successor?.token ?? "");
  signIn();
  if (!successor) toast(_("This browser has forgotten the player, so you are now a guest."));
}

client.listen(redraw);
inbox.listen(redraw);
client.listen((heard) => {
  if (heard.type === "switched") {
    inbox.clear();
    show();
    dropForgotten();
  }
  if (heard.type === "refused") showRefusal(heard.refusal, client.welcome.token ?? "");
});
onForgetting(dropForgotten);
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});
addEventListener("popstate", () => {
  if (header.stage === "signed in" && !takeLink()) show();
  else signIn();
});
// One of these comes before every way of opening a link in a new tab, a phone's long press included.
for (const type of ["pointerdown", "contextmenu", "click"]) {
  document.addEventListener(type, ({ target }) => {
    const anchor = /** @type {Element} */ (target).closest("a");
    if (anchor) handOver(anchor.href, client.player?.tag ?? "");
  });
}
document.addEventListener("click", followLink);
for (const type of ["pointerdown", "keydown"]) addEventListener(type, noteUse, { capture: true });
// Left relative, these addresses would be resolved anew against each screen's path.
for (const each of document.querySelectorAll("link")) {
  if (/icon|manifest/.test(each.rel)) each.setAttribute("href", each.href);
}
mount(partOfPage(".top"), () => [queueLine(context, inbox.lists?.now), ...header.view()]);
takeNotifiedPlayer();
// The TV ignores a link, but must not show it.
takeLink();
signIn().then(() => (tv ? undefined : prefetchMatchCode()));
const { runOnEveryScreen } = await loaded(import("./every-screen.js"));
runOnEveryScreen({ client, inbox, header, onScreen }, partOfPage(".banner"));
