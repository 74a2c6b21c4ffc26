/** A sound and a system notification, and their switches. Each is off until the player turns it on. */

import { _ } from "../game/translation.js";
import { joined } from "../game/wording.js";
import {
  checkIn,
  listenToWorker,
  notificationsAreOn,
  notify,
  obstacle,
  subscribe,
  turnOff,
  turnOn,
  wantsNotifications,
  wantsPush,
} from "../net/notifications.js";
import { Refusal } from "../net/socket.js";
import { button } from "../ui/controls.js";
import { make, redraw, stateful } from "../ui/dom.js";
import { takeToMatch } from "../ui/navigation.js";
import { lowTimeSound, newsSound } from "../ui/sound.js";

/** @import {Client} from "../net/client.js" */

/** What the last try to subscribe ended with. @type {unknown} */
let pushFailure;

/** @param {Client} client @param {string} sentence @param {string} match where a click on the notification leads */
export function alertPlayer(client, sentence, match) {
  newsSound.play();
  if (document.hidden && notificationsAreOn(client)) notify(client, sentence, match).catch(console.warn);
}

/** @param {Client} client */
export function keepNotificationsUp(client) {
  const checkInIfOn = () => notificationsAreOn(client) && checkIn(client).catch(console.warn);
  function renew() {
    renewPush(client);
    checkInIfOn();
  }
  listenToWorker(client, takeToMatch);
  renew();
  client.listen((heard) => (heard.type === "switched" || (heard.type === "connected" && heard.welcome)) && renew());
  new MutationObserver(() => renewPush(client)).observe(document.documentElement, { attributeFilter: ["lang"] });
  document.addEventListener("visibilitychange", checkInIfOn);
  addEventListener("popstate", checkInIfOn);
}

/** The endpoint, the server's key and the language can each have changed. @param {Client} client */
async function renewPush(client) {
  pushFailure = null;
  if (!notificationsAreOn(client) || !wantsPush(client)) return;
  pushFailure = await subscribe(client).catch((error) => error);
  redraw();
}

/**
 * @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} turn
 * @param {boolean} [isTurning] keeps a second click from overtaking the first
 */
function checkbox(label, checked, turn, isTurning = false) {
  const box = make("input", {
    type: "checkbox",
    checked,
    onclick: (event) => isTurning && event.preventDefault(),
    onchange: ({ target }) => turn(target.checked),
  });
  return make("label", "", box, label);
}

export const alertSwitches = stateful(() => {
  /** What the switch is being turned to. @type {boolean | null} */
  let turning = null;
  let problem = "";

  /** @param {Client} client @param {boolean} on */
  async function turn(client, on) {
    turning = on;
    problem = "";
    redraw();
    try {
      if (on) problem = await turnOn(client);
      else await turnOff(client);
    } finally {
      turning = null;
    }
    renewPush(client);
  }

  /** @param {Client} client */
  return (client) => {
    const areOn = notificationsAreOn(client);
    const needTab = areOn && (!wantsPush(client) || Boolean(pushFailure));
    const trouble = needTab ? whyTabIsNeeded() : problem || (wantsNotifications(client) && obstacle());
    const occasions = _("Of a challenge, a round that begins and your move in a long match, even with Logik closed.");
    return make(
      "section",
      { class: "switches", "aria-label": _("Alerts") },
      make("h3", "", _("Alerts")),
      checkbox(_("Beep when my time is low"), lowTimeSound.isOn, (on) => lowTimeSound.turn(on)),
      checkbox(_("Play a sound for news and for my move"), newsSound.isOn, (on) => newsSound.turn(on)),
      checkbox(_("Notify me when I am not looking"), turning ?? areOn, (on) => turn(client, on), turning !== null),
      !needTab && make("p", "quiet", occasions),
      make("p", { class: "problem", role: "alert" }, trouble),
      needTab && !pushFailure && button(_("Notify me with Logik closed too"), () => turn(client, true)),
    );
  };
});

function whyTabIsNeeded() {
  const cause = pushFailure instanceof Refusal ? pushFailure.message : _("This browser did not reach a push service.");
  return joined(" ", pushFailure && cause, _("For now, notifications come only while a tab is open."));
}
