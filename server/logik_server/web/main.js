/** Connects, and shows the screen that the address names. */

import { here, matchHere } from "./net/address.js";
import { Client } from "./net/client.js";
import { resume } from "./net/hello.js";
import { currentToken } from "./net/players.js";
import { Refusal } from "./net/wire.js";
import { toast } from "./parts/dialogs.js";
import { fill, h } from "./parts/dom.js";
import { header, ICON } from "./parts/header.js";
import { onKey } from "./parts/keys.js";
import { followLink, goToMatch } from "./parts/navigation.js";
import { showRules } from "./parts/rules.js";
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
const bar = h("header", { class: "bar", hidden: tv });
const outage = h("p", { class: "outage", role: "alert" }, "Connecting…");
let main = h("main");
let leaving = new AbortController();
/** @type {Stage | undefined} */
let stage;

const rules = () => showRules(stage?.match?.state);

function show() {
  leaving.abort();
  leaving = new AbortController();
  // A screen gets an element of its own, so that a reply that comes late draws on nothing.
  const fresh = h("main", { tabindex: -1 });
  main.replaceWith(fresh);
  main = fresh;
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  document.title = "Logik";
  fill(bar, header(client, rules));
  stage = { client, main, signal: leaving.signal };
  const [page, argument] = location.hash.split("/");
  if (tv) tvScreen(stage);
  else if (here().startsWith("m/")) matchScreen(stage, matchHere());
  else (LISTS.get(page) ?? lobbyScreen)(stage, argument);
}

async function connect() {
  try {
    await resume((who) => client.become(who), tv ? "" : (client.welcome.token ?? currentToken()));
  } catch (error) {
    if (!(error instanceof Refusal && outage.textContent)) throw error;
    outage.textContent = error.message;
  }
}

client.listen((heard) => {
  if (heard.type === "disconnected") outage.textContent = "The connection is lost. Reconnecting…";
  if (heard.type === "connected" || heard.type === "switched") outage.textContent = "";
  if (heard.type === "switched") show();
  if (heard.type === "renamed") fill(bar, header(client, rules));
  if (heard.type === "refused") connect();
  if (heard.type === "paired") goToMatch(heard.match);
});
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});
addEventListener("popstate", show);
document.addEventListener("click", followLink);
onKey((key) => {
  if (key === "?") rules();
  return key === "?";
});
// Left relative, the icon's address would be resolved anew against each screen's path.
for (const icon of document.querySelectorAll("link[rel=icon]")) icon.setAttribute("href", ICON);
document.body.append(bar, outage, main);
connect();
