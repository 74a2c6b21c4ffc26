/** Connects, and shows the screen that the address names. */

import { chooseToken, identityOf, refusedScreen } from "./account/arrival.js";
import { CONNECTION_PROMPTS } from "./account/dialogs.js";
import { takeLinkedToken } from "./account/private-link.js";
import { useTables } from "./game/tables.js";
import { _ } from "./game/translation.js";
import { Header } from "./header/header.js";
import { offerPrivateLink } from "./header/keep-seat.js";
import { showRules } from "./header/rules.js";
import { reportLatePairings, resumeQueue } from "./lobby/queue.js";
import { lobbyScreen } from "./lobby/screen.js";
import { matchScreen } from "./match/screen.js";
import { here, matchHere } from "./net/address.js";
import { Client } from "./net/client.js";
import { handOver, isForgotten, makeCurrent, onForgetting } from "./net/players.js";
import { Refusal } from "./net/socket.js";
import { historyScreen } from "./results/history.js";
import { leaderboardScreen } from "./results/leaderboard.js";
import { statisticsScreen } from "./results/statistics.js";
import { tvScreen } from "./tv/screen.js";
import { closeDialogs, toast } from "./ui/dialogs.js";
import { make } from "./ui/dom.js";
import { followLink, setTitle } from "./ui/navigation.js";
import { onKey } from "./ui/shortcuts.js";

/** @import {Screen, ScreenContext} from "./ui/navigation.js" */

/** @type {Map<string, Screen>} */
const LISTS = new Map([
  ["#history", historyScreen],
  ["#leaderboard", leaderboardScreen],
  ["#statistics", statisticsScreen],
]);

useTables(await (await fetch(new URL("tables.json", import.meta.url))).json());

// The TV is always a guest, so that it cannot show the code of whoever set it up.
const tv = /^tv\/?$/.test(here());
const client = new Client({ saved: !tv, prompts: CONNECTION_PROMPTS });
const rules = () => showRules(context.match?.state);
const header = new Header(client, rules);
let screenLifetime = new AbortController();
/** @type {ScreenContext} */
let context = { client, main: make("main"), signal: screenLifetime.signal };
/** Whether the tab is somebody, if only a guest. Until then it has no screen but those of `arrival.js`. */
let arrived = false;

function clearScreen() {
  screenLifetime.abort();
  screenLifetime = new AbortController();
  // A screen gets an element of its own, so that a reply that comes late draws on nothing.
  const main = make("main", { tabindex: -1 });
  context.main.replaceWith(main);
  context = { client, main, signal: screenLifetime.signal };
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  setTitle();
}

function show() {
  arrived = true;
  clearScreen();
  header.show();
  const [page, argument] = location.hash.split("/");
  if (tv) tvScreen(context);
  else if (here().startsWith("m/")) {
    offerPrivateLink(client, header, matchHere(), context.signal);
    matchScreen(context, matchHere());
  } else (LISTS.get(page) ?? lobbyScreen)(context, argument);
}

/** Nothing of the player stays on the screen, even if there is no connection to become another with. */
function depart() {
  arrived = false;
  client.leave();
  closeDialogs();
  clearScreen();
  header.showBrandOnly();
  header.showOutage("");
}

/** @param {string} linked the token of a private link, or "" */
async function arrive(linked = "") {
  depart();
  let token = "";
  try {
    if (!tv) token = await chooseToken(context, linked);
    header.showOutage(_("Connecting…"));
    await client.become(identityOf(token));
    resumeQueue(client);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    turnAway(error, token);
  }
}

/** @param {Refusal} refusal @param {string} token who was refused */
function turnAway(refusal, token) {
  if (refusal.code === "bad_token" && token) {
    goOnAsGuest();
    toast(refusal.message, { lasting: true });
  } else {
    depart();
    refusedScreen(context, refusal, token);
  }
}

function goOnAsGuest() {
  makeCurrent("");
  arrive();
}

function dropForgotten() {
  const { token } = client.welcome;
  if (!token || !isForgotten(token)) return;
  goOnAsGuest();
  toast(_("This browser has forgotten the player, so you are now a guest."));
}

client.listen((heard) => {
  if (heard.type === "disconnected") header.showOutage(_("The connection is lost. Reconnecting…"));
  if (heard.type === "connected" || heard.type === "switched") header.showOutage("");
  if (heard.type === "switched") {
    show();
    dropForgotten();
  }
  if (heard.type === "renamed") header.showName();
  if (heard.type === "refused") turnAway(heard.refusal, client.welcome.token ?? "");
});
reportLatePairings(client);
onForgetting(dropForgotten);
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});
addEventListener("popstate", () => {
  const linked = takeLinkedToken();
  if (arrived && !linked) show();
  else arrive(linked);
});
// One of these comes before every way of opening a link in a new tab, a phone's long press included.
for (const type of ["pointerdown", "contextmenu", "click"]) {
  document.addEventListener(type, ({ target }) => {
    const anchor = /** @type {Element} */ (target).closest("a");
    if (anchor) handOver(anchor.href, client.player?.tag ?? "");
  });
}
document.addEventListener("click", followLink);
onKey((key) => {
  if (key === "?") rules();
  return key === "?";
});
// Left relative, these addresses would be resolved anew against each screen's path.
for (const each of document.querySelectorAll("link")) {
  if (each.rel !== "stylesheet") each.setAttribute("href", each.href);
}
if (tv) header.hideBar();
document.body.append(header.element, context.main);
arrive(takeLinkedToken());
