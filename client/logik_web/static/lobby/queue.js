/** Waiting in the queue. Only Cancel or Escape leaves it, and only a tab that is still waiting goes to the match. */

import { ensurePlayer } from "../account/dialogs.js";
import { _, pgettext } from "../game/translation.js";
import { termsInWords } from "../game/wording.js";
import { matchHere, matchPath } from "../net/address.js";
import { requestKey } from "../net/client.js";
import { onLanguageChange } from "../net/language.js";
import { tabStorage } from "../net/storage.js";
import { fillDialog, insistentDialog, toast } from "../ui/dialogs.js";
import { languageSwitch } from "../ui/language-switch.js";
import { goToMatch } from "../ui/navigation.js";
import { button, link } from "../ui/old-controls.js";
import { make } from "../ui/old-dom.js";
import { peg } from "../ui/pegs.js";

/** @import {Terms} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */

/**
 * @typedef {{settings: Terms, key: string}} Entry The key keeps a match that was made meanwhile from being made twice.
 */

/** @type {HTMLDialogElement | undefined} */
let current;

/** @param {Client} client @param {Terms} settings */
export async function joinQueue(client, settings) {
  if ((await ensurePlayer(client)) && !current?.open) wait(client, { settings, key: requestKey() });
}

/** Goes on waiting if the page was reloaded in the queue. @param {Client} client */
export function resumeQueue(client) {
  const left = tabStorage.get("seeking", /** @type {{player: string, entry: Entry} | null} */ (null));
  tabStorage.set("seeking", null);
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (left && load?.type === "reload" && left.player === client.player?.id) wait(client, left.entry);
}

/**
 * A pairing can get in just before a Cancel. The player is elsewhere by then, and is told, not moved.
 * @param {Client} client
 */
export function reportLatePairings(client) {
  client.listen((heard) => {
    if (heard.type !== "paired" || current?.open || heard.match === matchHere()) return;
    const note = toast(
      [_("You were paired just before you cancelled."), " ", link(matchPath(heard.match), "", _("Go to your match"))],
      { lasting: true },
    );
    addEventListener("popstate", () => note.remove(), { once: true });
  });
}

/** @param {Client} client @param {Entry} entry */
function wait(client, entry) {
  const player = client.player?.id;
  const obstacle = make("p", { class: "problem reserved", role: "status" });
  const box = insistentDialog("");
  current = box;
  const waiting = new AbortController();
  const { signal } = waiting;

  function draw() {
    // With the focus on Cancel, a second Enter would leave the queue.
    const terms = make("p", { tabindex: -1 }, termsInWords(entry.settings));
    const pegs = make("div", { class: "pegs waiting", "aria-hidden": true }, [0, 1, 2, 3, 4].map(peg));
    const leave = button(_("Cancel"), () => box.close());
    fillDialog(
      box,
      pgettext("in the queue", "Waiting for an opponent"),
      terms,
      pegs,
      make("div", "buttons", languageSwitch(), leave),
      obstacle,
    );
    terms.focus();
    obstacle.textContent = client.connected ? "" : _("You will be in the queue once the connection is back.");
  }

  function stop() {
    waiting.abort();
    tabStorage.set("seeking", null);
    box.close();
  }

  // An entry ends with its connection, so each new connection enters again.
  async function enter() {
    draw();
    if (!client.connected) return;
    try {
      const { busy } = await client.attempt("queue", entry, signal);
      if (busy)
        obstacle.textContent = _("A short clock is running in another match of yours. You will be paired after it.");
    } catch (error) {
      if (!client.connected) return;
      stop();
      throw error;
    }
  }

  function cancel() {
    stop();
    // If the connection drops first, that takes the entry with it.
    if (client.connected) client.attempt("unqueue", {}).catch(() => {});
  }

  onLanguageChange(draw, signal);
  box.addEventListener("close", cancel, { signal });
  // Saved only as the page goes, so that a duplicate of this tab inherits no entry to fight over.
  addEventListener("pagehide", () => tabStorage.set("seeking", { player, entry }), { signal });
  client.listen((heard) => {
    if (!box.open) return;
    if (heard.type === "connected" || heard.type === "disconnected") enter();
    if (["paired", "unqueued", "switched"].includes(heard.type)) stop();
    if (heard.type === "paired") goToMatch(heard.match);
    if (heard.type === "unqueued") toast(_("You are now waiting in another tab or on another device."));
  }, signal);
  enter();
}
