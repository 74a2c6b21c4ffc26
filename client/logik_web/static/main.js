/** Connects, and shows the screen that the address names. */

import { here, matchHere } from "./net/address.js";
import { Client } from "./net/client.js";
import { handOver, isForgotten, makeCurrent, onForgetting } from "./net/players.js";
import { takeLinkedToken } from "./net/private-link.js";
import { Refusal } from "./net/wire.js";
import { closeDialogs, toast } from "./parts/dialogs.js";
import { h } from "./parts/dom.js";
import { Header } from "./parts/header.js";
import { offerPrivateLink } from "./parts/keeping.js";
import { onKey } from "./parts/keys.js";
import { followLink } from "./parts/navigation.js";
import { showRules } from "./parts/rules.js";
import { reportLatePairings, resumeSeeking } from "./parts/seeking.js";
import { chooseToken, refusedScreen, whoHas } from "./screens/arrival.js";
import { historyScreen } from "./screens/history.js";
import { leaderboardScreen } from "./screens/leaderboard.js";
import { lobbyScreen } from "./screens/lobby.js";
import { matchScreen } from "./screens/match.js";
import { statisticsScreen } from "./screens/statistics.js";
import { tvScreen } from "./screens/tv.js";

/** @import {Screen, Stage} from "./screens/stage.js" */

/** @type {Map<string, Screen>} */
const LISTS = new Map([
  ["#history", historyScreen],
  ["#leaderboard", leaderboardScreen],
  ["#statistics", statisticsScreen],
]);

// The TV is always a guest, so that it cannot show the code of whoever set it up.
const tv = /^tv\/?$/.test(here());
const client = new Client(!tv);
const rules = () => showRules(stage.match?.state);
const header = new Header(client, rules);
let leaving = new AbortController();
/** @type {Stage} */
let stage = { client, main: h("main"), signal: leaving.signal };
/** Whether the tab is somebody, if only a guest. Until then it has no screen but those of `arrival.js`. */
let arrived = false;

function clearStage() {
  leaving.abort();
  leaving = new AbortController();
  // A screen gets an element of its own, so that a reply that comes late draws on nothing.
  const main = h("main", { tabindex: -1 });
  stage.main.replaceWith(main);
  stage = { client, main, signal: leaving.signal };
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  document.title = "Logik";
}

function show() {
  arrived = true;
  clearStage();
  header.show();
  const [page, argument] = location.hash.split("/");
  if (tv) tvScreen(stage);
  else if (here().startsWith("m/")) {
    offerPrivateLink(client, header, matchHere(), stage.signal);
    matchScreen(stage, matchHere());
  } else (LISTS.get(page) ?? lobbyScreen)(stage, argument);
}

/** Nothing of the player stays on the screen, even if there is no connection to become another with. */
function depart() {
  arrived = false;
  client.leave();
  closeDialogs();
  clearStage();
  header.showBrandOnly();
  header.showOutage("");
}

/** @param {string} linked the token of a private link, or "" */
async function arrive(linked = "") {
  depart();
  let token = "";
  try {
    if (!tv) token = await chooseToken(stage, linked);
    header.showOutage("Connecting…");
    await client.become(whoHas(token));
    resumeSeeking(client);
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
    refusedScreen(stage, refusal, token);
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
  toast("This browser has forgotten the player, so you are now a guest.");
}

client.listen((heard) => {
  if (heard.type === "disconnected") header.showOutage("The connection is lost. Reconnecting…");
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
document.body.append(header.element, stage.main);
arrive(takeLinkedToken());
