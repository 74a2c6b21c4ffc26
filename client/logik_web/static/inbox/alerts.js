/** A sound and a system notification. Each is off until the player turns it on, and holds for the whole browser. */

import { _ } from "../game/translation.js";
import { fileUrl } from "../net/address.js";
import { browserStorage } from "../net/storage.js";
import { goToMatch } from "../ui/navigation.js";
import { make } from "../ui/old-dom.js";
import { chime, keepAudioReady, wakeAudio } from "../ui/sound.js";

const ICON = fileUrl("icon-192.png");
const NOTES_HZ = [660, 880];

const soundIsOn = () => browserStorage.get("sound", false);
const notificationsAreOn = () =>
  browserStorage.get("notifications", false) && !obstacle() && Notification.permission === "granted";

/** @param {string} sentence @param {string} match where a click on the notification leads */
export function alertPlayer(sentence, match) {
  if (soundIsOn()) chime(NOTES_HZ);
  if (!document.hidden || !notificationsAreOn()) return;
  const notification = new Notification("Logik", { body: sentence, icon: ICON, tag: match });
  notification.onclick = () => {
    focus();
    goToMatch(match);
  };
  document.addEventListener("visibilitychange", () => notification.close(), { once: true });
}

keepAudioReady(soundIsOn);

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

export function alertSwitches() {
  const sound = make("input", { type: "checkbox", checked: soundIsOn() });
  const notifications = make("input", { type: "checkbox", checked: notificationsAreOn() });
  const wanted = browserStorage.get("notifications", false);
  const problem = make("p", { class: "problem", role: "alert" }, wanted && obstacle());
  sound.onchange = async () => {
    browserStorage.set("sound", sound.checked);
    await wakeAudio();
    if (sound.checked) chime(NOTES_HZ);
  };
  notifications.onchange = async () => {
    problem.textContent = notifications.checked ? await allowNotifications() : "";
    if (problem.textContent) notifications.checked = false;
    browserStorage.set("notifications", notifications.checked);
  };
  return make(
    "section",
    { class: "switches", "aria-label": _("Alerts") },
    make("h3", "", _("Alerts")),
    make(
      "p",
      "quiet",
      _("For a challenge, an offer of a rematch, a match's start and your move, while a tab is open."),
    ),
    make("label", "", sound, _("Play a sound")),
    make("label", "", notifications, _("Show a notification when the tab is hidden")),
    problem,
  );
}
