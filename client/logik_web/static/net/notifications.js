/**
 * A player's notifications in this browser. The service worker shows them, for a push or for a hidden tab.
 * The browser has one subscription, which each of its players gives to the server for themselves.
 */

import { _, language } from "../game/translation.js";
import { matchHere, root } from "./address.js";
import { browserStorage } from "./storage.js";

/** @import {Client} from "./client.js" */

/** @param {Client} client */
const choiceKey = (client) => `notifications/${client.player?.tag}`;

/** Whether the player has turned the switch on. @param {Client} client */
export const wantsPush = (client) => browserStorage.get(choiceKey(client), false);

/** Until they touch the switch, that of 1.1.0 holds, which was for the open tabs of all. @param {Client} client */
export const wantsNotifications = (client) =>
  browserStorage.get(choiceKey(client), browserStorage.get("notifications", false));

/** @param {Client} client */
export const notificationsAreOn = (client) =>
  Boolean(client.player) && wantsNotifications(client) && !obstacle() && Notification.permission === "granted";

/** Why there can be no notifications, or "". */
export function obstacle() {
  if (!isSecureContext) return _("A browser shows notifications only for an https address, and this one is http.");
  if (!("Notification" in window && "serviceWorker" in navigator)) {
    return Reflect.get(navigator, "standalone") === false
      ? _("On an iPhone or iPad, choose Share and then Add to Home Screen, and turn notifications on in that app.")
      : _("This browser cannot show a page's notifications.");
  }
  if (Notification.permission !== "denied") return "";
  return _("This browser blocks notifications from this page. Allow them in its settings for the site.");
}

/** @type {{createScriptURL: (url: string) => string} | undefined} */
let policy;

/** Only an active worker can show anything, or be subscribed for. */
async function activeWorker() {
  const url = new URL("service-worker.js", root).href;
  policy ??= Reflect.get(window, "trustedTypes")?.createPolicy("service-worker", { createScriptURL: () => url });
  // A page that has lost its server can still use the worker that it has.
  const known = await navigator.serviceWorker.getRegistration(root.href);
  if (known?.scope !== root.href) await navigator.serviceWorker.register(policy?.createScriptURL(url) ?? url);
  return navigator.serviceWorker.ready;
}

/** @param {Client} client @param {string} body @param {string} match where a click leads, or "" */
export async function notify(client, body, match) {
  const news = { body, match, player: client.player?.tag };
  (await activeWorker()).active?.postMessage(news);
}

/** Gives why it could not, or "". @param {Client} client */
export async function turnOn(client) {
  if (obstacle()) return obstacle();
  if ((await Notification.requestPermission()) !== "granted") {
    return obstacle() || _("Notifications stay off, because the browser's question was not answered.");
  }
  try {
    await notify(client, _("Notifications are on."), "");
  } catch {
    return _("This browser did not start the part of the page that shows notifications. Reload, and try again.");
  }
  browserStorage.set(choiceKey(client), true);
  return "";
}

/** The browser keeps its subscription, which its other players may be using. @param {Client} client */
export async function turnOff(client) {
  const key = choiceKey(client);
  if (wantsPush(client)) await client.attempt("unsubscribe", { endpoint: await ownEndpoint() });
  browserStorage.set(key, false);
}

/** Or "" if this browser has no subscription. */
export async function ownEndpoint() {
  const registration = await navigator.serviceWorker?.getRegistration(root.href);
  return (await registration?.pushManager?.getSubscription())?.endpoint ?? "";
}

/** Throws a refusal, or whatever the browser does when it has no push service. @param {Client} client */
export async function subscribe(client) {
  const { token, server } = client.welcome;
  const { endpoint, keys } = (await subscriptionFor(server.push_key)).toJSON();
  // A push service can be slow, and meanwhile the tab may change its player, or the player their mind.
  if (client.welcome.token !== token || !wantsPush(client)) return;
  await client.attempt("subscribe", { endpoint, p256dh: keys?.p256dh, auth: keys?.auth, language: language() });
}

/** One that was made for another key is replaced. @param {string} key the server's, in base64url */
async function subscriptionFor(key) {
  const { pushManager } = await activeWorker();
  const bytes = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
  const existing = await pushManager.getSubscription();
  if (existing && new Uint8Array(existing.options.applicationServerKey ?? []).join() === bytes.join()) return existing;
  await existing?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes });
}

/** Has the worker know this tab, and closes the notifications of a player who is looking. @param {Client} client */
export async function checkIn(client) {
  const registration = await activeWorker();
  registration.active?.postMessage("id");
  const shown = await navigator.locks.request("notifications", () => registration.getNotifications());
  if (document.hidden) return;
  for (const each of shown) if (each.data.player === client.player?.tag) each.close();
}

/** @param {Client} client @param {(match: string) => void} open is for a click on a notification */
export function listenToWorker(client, open) {
  let release = () => {};
  client.listen(({ type }) => type === "switched" && release());
  navigator.serviceWorker?.addEventListener("message", ({ data }) => {
    if (data.match) open(data.match);
    if (!data.id) return;
    release();
    const released = new Promise((resolve) => {
      release = () => resolve(null);
    });
    navigator.locks.request(`${data.id} ${client.player?.tag} ${matchHere()}`, () => released);
  });
}
