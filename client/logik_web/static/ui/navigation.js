/** Moves between screens without loading the page again, so that the connection stays. */

import { joined } from "../game/wording.js";
import { matchHere, matchPath, root } from "../net/address.js";
import { interruptDialogs } from "./dialogs.js";

/** @import {Client} from "../net/client.js" */
/** @import {Match} from "../net/match.js" */

/**
 * A screen draws into `main` until `signal` says that the viewer has left. It sets `match` if it shows one, and
 * `offer` if it keeps a place in the queue's line for whoever else is waiting.
 * @typedef {{client: Client, main: HTMLElement, signal: AbortSignal, showInbox: () => unknown, match?: Match,
 *   offer?: () => import("./dom.js").Child}} ScreenContext
 * @typedef {(context: ScreenContext, argument: string) => unknown} Screen
 */

let staying = new AbortController();
addEventListener("popstate", () => {
  staying.abort();
  staying = new AbortController();
});

/** Aborts when the viewer goes elsewhere. Unlike a screen's own signal, it outlasts taking a name. */
export const untilNavigation = () => staying.signal;

/** @type {{count: number, labels: unknown[], club: string}} */
const title = { count: 0, labels: [], club: "" };

/** @param {...unknown} labels those that apply come before the game's name */
export function setTitle(...labels) {
  title.labels = labels;
  const text = joined(" ", title.count && `(${title.count})`, joined(" · ", ...labels, title.club, "Logik"));
  if (document.title !== text) document.title = text;
}

/** What every screen's title has. @param {number} count of what waits in the inbox @param {string} club */
export function frameTitle(count, club) {
  Object.assign(title, { count, club });
  setTitle(...title.labels);
}

/**
 * `replace` has it take this screen's place in the history, and `state` is what `screenStorage` starts with.
 * @param {string} path @param {{replace?: boolean, state?: object}} options
 */
export function go(path, { replace = false, state = {} } = {}) {
  history[replace ? "replaceState" : "pushState"](state, "", new URL(path, root));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Several things can tell of one match's start, and Back must not have to pass each. @param {string} id */
export function goToMatch(id, state = {}) {
  if (id !== matchHere()) go(matchPath(id), { state });
}

/**
 * For a match that has begun while the player was at something else. If they may be typing, its board greets them
 * with a card, so that what was meant for another board or a field cannot become their code.
 * @param {string} id
 */
export function takeToMatch(id) {
  if (id === matchHere()) return;
  const interrupted = Boolean(matchHere() || document.querySelector("input:focus"));
  interruptDialogs();
  goToMatch(id, { interrupted });
}

let hasUnheardKeys = false;
addEventListener("keydown", ({ key, target, defaultPrevented, ctrlKey, metaKey }) => {
  if (key?.length === 1 && !(defaultPrevented || ctrlKey || metaKey || target instanceof HTMLInputElement)) {
    hasUnheardKeys ||= key !== " ";
  }
});
addEventListener("click", () => takeUnheardKeys());

/**
 * Whether keys were typed since the last click that nothing took. A board that missed a code must not take the next
 * row for it.
 */
export function takeUnheardKeys() {
  const had = hasUnheardKeys;
  hasUnheardKeys = false;
  return had;
}

/** @param {MouseEvent} event */
export function followLink(event) {
  const anchor = /** @type {Element} */ (event.target).closest("a");
  if (!anchor || anchor.target || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(anchor.href);
}
