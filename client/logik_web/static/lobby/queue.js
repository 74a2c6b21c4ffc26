/** Being in the queue, which a line above every screen shows. Whatever ends it unasked, the player is told. */

import { ensurePlayer } from "../account/dialogs.js";
import { isOneSitting } from "../game/concepts.js";
import { _, pgettext } from "../game/translation.js";
import { briefTerms, playerName } from "../game/wording.js";
import { requestKey } from "../net/client.js";
import { tabStorage } from "../net/storage.js";
import { commitButton } from "../ui/controls.js";
import { toast } from "../ui/dialogs.js";
import { make, redraw } from "../ui/dom.js";
import { Waiting } from "./waiting.js";

/** @import {Client} from "../net/client.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */
/** @import {Entry} from "./waiting.js" */

/** @type {Waiting | undefined} */
let waiting;

/** In place of whatever else the player was waiting for. @param {Client} client @param {Terms} settings */
export async function joinQueue(client, settings) {
  if (!(await ensurePlayer(client))) return;
  const before = waiting?.entry.settings;
  if (before && Object.entries(settings).every(([name, value]) => Reflect.get(before, name) === value)) return;
  waiting?.cancel();
  wait(client, { settings, key: requestKey() });
}

/**
 * Nothing is given up for somebody who has just left: neither one's own place, nor a game that is `inTheWay`.
 * @param {Client} client @param {Seeker} other
 */
export async function acceptWaiting(client, { player, settings }, inTheWay = "") {
  if (waiting || inTheWay) {
    const { entries } = (await client.attempt("browse", {})).queue;
    const gone = _("{name} is no longer waiting.", { name: playerName(player) });
    if (!entries.some((each) => each.player.id === player.id)) return toast(gone);
  }
  if (inTheWay) await client.attempt("resign", { match: inTheWay });
  await joinQueue(client, settings);
}

/** For when it is not the player's own doing. */
export function leaveQueue() {
  if (waiting) sayLeft();
  waiting?.cancel();
}

/** Goes on waiting if the page was reloaded in the queue. @param {Client} client */
export function resumeQueue(client) {
  const left = tabStorage.get("seeking", /** @type {{player: string, entry: Entry} | null} */ (null));
  tabStorage.set("seeking", null);
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (!left || left.player !== client.player?.id) return;
  if (load?.type === "reload") wait(client, left.entry);
  else sayLeft();
}

const sayLeft = () => toast(_("You are no longer in the queue."));

/** @param {Client} client @param {Entry} entry */
function wait(client, entry) {
  const left = { player: client.player?.id, entry };
  // Saved only as the page goes, so that a duplicate of this tab inherits no entry to fight over.
  const save = () => tabStorage.set("seeking", left);
  addEventListener("pagehide", save);
  waiting = new Waiting(client, entry);
  waiting.onend = (heard) => {
    waiting = undefined;
    removeEventListener("pagehide", save);
    tabStorage.set("seeking", null);
    if (heard?.type === "unqueued") toast(_("You are now waiting in another tab or on another device."));
    redraw();
  };
  redraw();
  waiting.enter();
}

/**
 * A screen with an `offer` has the line even while it is blank, so that its board never moves. The two buttons are at
 * its two ends, so that neither takes the other's place.
 * @param {ScreenContext} context @param {Listing | null} [urgent] the inbox's `now`
 */
export function queueLine({ client, offer }, urgent) {
  const own = waiting && client.player && ownPlace(waiting, urgent);
  return (own || offer) && make("div", { class: "queue-line", role: "status" }, own, offer?.());
}

/** @param {Waiting} stay @param {Listing | null} [urgent] */
function ownPlace(stay, urgent) {
  const { settings } = stay.entry;
  const isBusy = urgent && isOneSitting(urgent.settings) && isOneSitting(settings);
  const headline = isBusy ? _("After your timed match") : pgettext("in the queue", "Waiting for an opponent");
  const leave = commitButton(_("Leave the queue"), () => stay.cancel());
  return make("div", "own", leave, termsUnder(headline, settings));
}

/** @param {Child} headline @param {Terms} terms */
export const termsUnder = (headline, terms) =>
  make("p", "", make("b", "", headline), " ", make("small", "", briefTerms(terms)));
