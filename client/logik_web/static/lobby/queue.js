/** Waiting in the queue. Cancel or Escape leaves it. Whatever else does, the player is told. */

import { ensurePlayer } from "../account/dialogs.js";
import { _, pgettext } from "../game/translation.js";
import { termsInWords } from "../game/wording.js";
import { matchHere } from "../net/address.js";
import { requestKey } from "../net/client.js";
import { tabStorage } from "../net/storage.js";
import { commitButton } from "../ui/controls.js";
import { insistentDialog, toast, whileOpen } from "../ui/dialogs.js";
import { make } from "../ui/dom.js";
import { languageSwitch } from "../ui/language-switch.js";
import { goToMatch } from "../ui/navigation.js";
import { peg } from "../ui/pegs.js";
import { Waiting } from "./waiting.js";

/** @import {Terms} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */
/** @import {Entry} from "./waiting.js" */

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
  if (!left || left.player !== client.player?.id) return;
  if (load?.type === "reload") wait(client, left.entry);
  else sayLeft();
}

const sayLeft = () => toast(_("You are no longer in the queue."));

/** @param {Client} client @param {Entry} entry */
function wait(client, entry) {
  const waiting = new Waiting(client, entry);
  const left = { player: client.player?.id, entry };

  function cancel() {
    box.close();
    // Closing gives the focus back to the button that queued, where a second Enter would queue again.
    document.querySelector("main")?.focus({ preventScroll: true });
  }

  const box = insistentDialog(() => [
    pgettext("in the queue", "Waiting for an opponent"),
    make("p", "", termsInWords(entry.settings)),
    make("div", { class: "pegs waiting", "aria-hidden": true }, [0, 1, 2, 3, 4].map(peg)),
    make("div", "buttons", languageSwitch(), commitButton(_("Cancel"), cancel)),
    make("p", { class: "problem reserved", role: "status" }, waiting.obstacle),
  ]);
  current = box;
  box.addEventListener("close", () => waiting.cancel() && matchHere() && sayLeft());
  // Saved only as the page goes, so that a duplicate of this tab inherits no entry to fight over.
  addEventListener("pagehide", () => tabStorage.set("seeking", left), { signal: whileOpen(box) });
  waiting.onend = (heard) => {
    const wasWaiting = box.open;
    tabStorage.set("seeking", null);
    box.close();
    if (wasWaiting && heard?.type === "paired") goToMatch(heard.match);
    if (heard?.type === "unqueued") toast(_("You are now waiting in another tab or on another device."));
  };
  waiting.enter();
}
