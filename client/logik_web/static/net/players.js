/**
 * The players that this browser knows. A tab is one player, and so is whatever it opens. Forgetting a player reaches
 * every tab.
 */

import { sha256 } from "../game/commitment.js";
import { root } from "./address.js";
import { browserStorage, tabStorage } from "./storage.js";

/**
 * With `isOwn`, the server gave the token to this browser, which has never shown it.
 * @typedef {{token: string, name: string, tag: string, isOwn?: boolean}} Saved
 */

const MOST_HANDOVERS = 20;

/** @returns {Saved[]} */
export const knownPlayers = () => browserStorage.get("players", []);

/** @param {string} token */
export const knownPlayer = (token) => knownPlayers().find((each) => each.token === token);

/** @param {string | undefined} tag */
export const playerTagged = (tag) => knownPlayers().find((each) => each.tag === tag);

/** Those who have a seat in this match, or for whom one is kept. @param {State} state */
export const savedIn = ({ players, invited }) => players.flatMap((each) => playerTagged((each ?? invited)?.tag) ?? []);

/** Who this tab is: a token, "" for a guest, or null for a new tab that was opened by hand. */
export function ownToken() {
  const token = tabStorage.get("player", /** @type {string | null} */ (null)) ?? handedOver();
  return token && isForgotten(token) ? "" : token;
}

/** The player who was used last, as the best guess for a tab that is nobody yet. */
export const lastToken = () => browserStorage.get("player", "") || (knownPlayers()[0]?.token ?? "");

/** @param {string} token or "" for a guest */
export function makeCurrent(token) {
  const usable = isForgotten(token) ? "" : token;
  const isSwitch = usable !== ownToken();
  tabStorage.set("player", usable);
  if (isSwitch) noteUse();
}

/** A person is at this tab. One that only loads again does not count. */
export function noteUse() {
  const token = ownToken();
  if (token) browserStorage.set("player", token);
}

/** Saves a token that a person has just got or given, in place of any other for that player. @param {Saved} saved */
export function save(saved) {
  const replaced = playerTagged(saved.tag);
  browserStorage.set("players", [saved, ...allBut(replaced?.token)]);
  browserStorage.set("player", saved.token);
  const rest = forgotten().filter((hash) => hash !== sha256(saved.token));
  browserStorage.set("forgotten", rest);
  browserStorage.remove("hello key");
  if (replaced && replaced.token !== saved.token) retire(replaced.token);
}

/** Keeps a saved player's name up to date. @param {string} token @param {Player} player */
export function remember(token, { name, tag }) {
  if (!isForgotten(token))
    browserStorage.set("players", [{ ...knownPlayer(token), token, name, tag }, ...allBut(token)]);
}

/**
 * For a hello with a name or a code. It stays the same until a token is saved, so that neither a lost reply nor a
 * reload spends a code or makes a namesake.
 */
export function helloKey() {
  const key = browserStorage.get("hello key", sha256(crypto.getRandomValues(new Uint32Array(8)).join()));
  browserStorage.set("hello key", key);
  return key;
}

/** @param {string} token */
export function forget(token) {
  browserStorage.remove(`entries/${knownPlayer(token)?.tag}`);
  browserStorage.set("players", allBut(token));
  if (browserStorage.get("player", "") === token) browserStorage.set("player", "");
  retire(token);
  // The browser tells only the other tabs.
  dispatchEvent(new Event("storage"));
}

/**
 * Whenever a player may have been forgotten, in this tab or another, clears this tab of them and calls `check`.
 * @param {() => void} check
 */
export function onForgetting(check) {
  clearTabOfForgotten();
  // A page that was put away for Back has heard nothing meanwhile, hence `pageshow`.
  for (const type of ["storage", "pageshow"]) {
    addEventListener(type, clearTabOfForgotten);
    addEventListener(type, check);
  }
}

/** The part of `tabStorage` for what only the tab's player may see. It goes when they are forgotten. */
export const playerStorage = {
  /** @template T @param {string} key @param {T} otherwise @returns {T} */
  get: (key, otherwise) => tabStorage.get(key, otherwise),
  /** @param {string} key @param {unknown} value */
  set(key, value) {
    tabStorage.set("owners", { ...owners(), [key]: sha256(tabStorage.get("player", "")) });
    tabStorage.set(key, value);
  },
};

/** For each key of `playerStorage`, the hash of its player's token. @returns {Record<string, string>} */
const owners = () => tabStorage.get("owners", {});

function clearTabOfForgotten() {
  const gone = forgotten();
  const kept = owners();
  for (const [key, owner] of Object.entries(kept)) {
    if (!gone.includes(owner)) continue;
    tabStorage.remove(key);
    delete kept[key];
  }
  tabStorage.set("owners", kept);
  if (isForgotten(tabStorage.get("player", ""))) makeCurrent("");
}

/**
 * From now on, neither a tab that was asleep nor a link in the history signs in with this token or code. Only typing or
 * pasting it does.
 * @param {string} secret
 */
export function retire(secret) {
  if (!isForgotten(secret)) browserStorage.set("forgotten", [...forgotten(), sha256(secret)]);
}

/** @param {string} token */
export const isForgotten = (token) => forgotten().includes(sha256(token));

/** The hashes of what is retired. @returns {string[]} */
const forgotten = () => browserStorage.get("forgotten", []);

/** @param {string | undefined} token */
const allBut = (token) => knownPlayers().filter((each) => each.token !== token);

/**
 * Notes whose tab a link was touched in, in case it opens in a new one. The link itself says nothing about the
 * player, so it is safe to copy.
 * @param {string} href @param {string} tag or "" for a guest
 */
export function handOver(href, tag) {
  const others = handovers().filter((each) => each.href !== href);
  browserStorage.set("handovers", [{ href, tag }, ...others].slice(0, MOST_HANDOVERS));
}

/** @returns {{href: string, tag: string}[]} */
const handovers = () => browserStorage.get("handovers", []);

function handedOver() {
  // A link that was copied and pasted has no referrer, and may be in somebody else's hands.
  if (!document.referrer.startsWith(root.href)) return null;
  const note = handovers().find((each) => each.href === location.href);
  if (!note) return null;
  return playerTagged(note.tag)?.token ?? "";
}
