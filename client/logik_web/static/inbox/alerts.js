/** A sound and a system notification. Each is off until the player turns it on, and holds for the whole browser. */

import { _ } from "../game/translation.js";
import { fileUrl } from "../net/address.js";
import { browserStorage } from "../net/storage.js";
import { make, redraw, stateful } from "../ui/dom.js";
import { goToMatch } from "../ui/navigation.js";
import { lowTimeSound, newsSound } from "../ui/sound.js";

const ICON = fileUrl("icon-192.png");

const notificationsAreOn = () =>
  browserStorage.get("notifications", false) && !obstacle() && Notification.permission === "granted";

/** @param {string} sentence @param {string} match where a click on the notification leads */
export function alertPlayer(sentence, match) {
  newsSound.play();
  if (!document.hidden || !notificationsAreOn()) return;
  const notification = new Notification("Logik", { body: sentence, icon: ICON, tag: match });
  notification.onclick = () => {
    focus();
    goToMatch(match);
  };
  document.addEventListener("visibilitychange", () => notification.close(), { once: true });
}

/** Why there can be no notifications, or "". */
function obstacle() {
  if (!isSecureContext) return _("A browser shows notifications only for an https address, and this one is http.");
  if (!("Notification" in window)) return _("This browser cannot show a page's notifications.");
  if (Notification.permission !== "denied") return "";
  return _("This browser blocks notifications from this page. Allow them in its settings for the site.");
}

/** Gives why it failed, or "". */
async function allowNotifications() {
  if (obstacle()) return obstacle();
  if ((await Notification.requestPermission()) !== "granted") {
    return obstacle() || _("Notifications stay off, because the browser's question was not answered.");
  }
  try {
    new Notification("Logik", { body: _("Notifications are on."), icon: ICON });
    return "";
  } catch {
    // Chrome on Android grants the permission, and then shows only a service worker's notifications.
    return _("This browser cannot show a page's notifications.");
  }
}

/** @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} turn */
function checkbox(label, checked, turn) {
  const box = make("input", { type: "checkbox", checked, onchange: ({ target }) => turn(target.checked) });
  return make("label", "", box, label);
}

export const alertSwitches = stateful(() => {
  let notifying = notificationsAreOn();
  let problem = browserStorage.get("notifications", false) ? obstacle() : "";

  /** @param {boolean} on */
  async function turnNotifications(on) {
    notifying = on;
    redraw();
    problem = on ? await allowNotifications() : "";
    notifying = on && !problem;
    browserStorage.set("notifications", notifying);
  }

  return () =>
    make(
      "section",
      { class: "switches", "aria-label": _("Alerts") },
      make("h3", "", _("Alerts")),
      checkbox(_("Beep when my time is low"), lowTimeSound.isOn, (on) => lowTimeSound.turn(on)),
      make(
        "p",
        "quiet",
        _("For a challenge, an offer of a rematch, a match's start and your move, while a tab is open."),
      ),
      checkbox(_("Play a sound"), newsSound.isOn, (on) => newsSound.turn(on)),
      checkbox(_("Show a notification when the tab is hidden"), notifying, turnNotifications),
      make("p", { class: "problem", role: "alert" }, problem),
    );
});
