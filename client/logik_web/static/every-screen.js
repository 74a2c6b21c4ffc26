/** What goes on beside every screen: alerts, going to the current match, function keys, and new releases. */

import { tables } from "./game/tables.js";
import { alertOnNews } from "./inbox/alert-triggers.js";
import { keepNotificationsUp } from "./inbox/alerts.js";
import { followCurrentMatch } from "./inbox/current-match.js";
import { leaveQueue } from "./lobby/queue.js";
import { matchHere } from "./net/address.js";
import { isSuperseded } from "./net/loading.js";
import { trackTabUse } from "./net/tabs.js";
import { isDialogOpen } from "./ui/dialogs.js";
import { mount, redraw } from "./ui/dom.js";

/** @import {Header} from "./header/header.js" */
/** @import {Inbox} from "./inbox/inbox.js" */
/** @import {Client} from "./net/client.js" */

/** @typedef {{client: Client, inbox: Inbox, header: Header, onScreen: () => State | undefined}} Page */

/** @param {Page} page @param {HTMLElement} banner */
export function runOnEveryScreen(page, banner) {
  const { client, inbox, header, onScreen } = page;
  trackTabUse(client);
  keepNotificationsUp(client);
  alertOnNews(client, inbox, onScreen);
  addEventListener("keydown", (event) => hearFunctionKey(event, header));
  followReleases(page);
  // Paired between two rounds, an entrant would miss the next.
  inbox.listen(() => inbox.lists?.now?.tournament && leaveQueue());
  mount(banner, followCurrentMatch(client, inbox, onScreen));
}

/** @param {KeyboardEvent} event @param {Header} header */
function hearFunctionKey(event, { showRules, showInbox }) {
  /** @type {Record<string, (() => unknown) | undefined>} */
  const actions = { help: showRules, inbox: showInbox };
  const action = actions[tables.words.functionKeys[event.key]];
  if (!action || event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  if (!event.repeat && !isDialogOpen()) action();
}

/**
 * An upgrade ends every connection. The page then reloads, at once or when the player turns away.
 * @param {Page} page
 */
function followReleases({ client, header, onScreen }) {
  function reloadIfSafe() {
    if (header.isOutdated && header.stage === "signed in" && !wouldLoseSomething(onScreen())) location.reload();
  }
  client.listen(async (heard) => {
    if (heard.type === "refused" && (await isSuperseded())) location.reload();
    if (heard.type !== "connected" || !heard.welcome) return;
    header.isOutdated ||= await isSuperseded();
    redraw();
    reloadIfSafe();
  });
  addEventListener("popstate", reloadIfSafe);
  document.addEventListener("visibilitychange", () => document.hidden && reloadIfSafe());
}

/** @param {State | undefined} state of the match on screen, once it has loaded */
function wouldLoseSomething(state) {
  const mayBePlaying = state ? state.seat !== null && !state.result : Boolean(matchHere());
  const hasTyped = [...document.querySelectorAll("input")].some((field) => field.matches(":read-write") && field.value);
  return mayBePlaying || hasTyped || isDialogOpen();
}
