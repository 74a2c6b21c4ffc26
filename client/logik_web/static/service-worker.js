/**
 * Shows every notification, whether it is pushed or a hidden tab asks for it, and follows a click on one.
 * It has no `fetch` handler, so it caches nothing.
 */

/** @typedef {{body: string, match: string, player: string}} News `player` is a tag, and `match` may be "". */

/** A tab and a push can tell of the same thing, and within this time only the first of them rings. */
const SAME_NEWS_MS = 60_000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { registration } = worker;

/** Chromium forgets a notification if the list is read while it is being shown, so both take a lock. */
const show = (/** @type {News} */ news) => navigator.locks.request("notifications", () => showAlone(news));

/** @param {News} news */
async function showAlone(news) {
  const tag = `${news.player} ${news.match}`;
  const earlier = await registration.getNotifications({ tag });
  const renotify = earlier.every(({ data }) => Date.now() - data.shownAt > SAME_NEWS_MS);
  const icon = `${registration.scope}static/icon-192.png`;
  const options = { body: news.body, icon, tag, renotify, data: { ...news, shownAt: Date.now() } };
  await registration.showNotification("Logik", options);
}

/**
 * The one that shows the match, or else the one that had the focus last. A tab that is asleep can answer no question,
 * so each holds a lock that is named for its id, its player and its match.
 * @param {News} news
 */
async function tabFor({ player, match }) {
  const { held = [] } = await navigator.locks.query();
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  /** @param {string} place */
  const tabAt = (place) => tabs.find(({ id }) => held.some(({ name }) => name?.startsWith(`${id} ${player} ${place}`)));
  return tabAt(match) ?? tabAt("");
}

/** @param {News} news */
async function openMatch(news) {
  const tab = await tabFor(news);
  if (!tab)
    return worker.clients.openWindow(`${registration.scope}${news.match && `m/${news.match}`}#as=${news.player}`);
  tab.postMessage(news);
  return tab.focus();
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("push", (event) => event.waitUntil(show(event.data?.json())));
worker.addEventListener("message", (event) => {
  const tab = /** @type {WindowClient} */ (event.source);
  if (event.data === "id") tab.postMessage({ id: tab.id });
  else event.waitUntil(show(event.data));
});
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openMatch(event.notification.data));
});
