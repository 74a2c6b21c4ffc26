/**
 * What outlives a reload: `browserStorage` is shared by all tabs, `tabStorage` is this one's own, and `screenStorage`
 * is one screen's. Keys and values never change their meaning, since a browser keeps them from release to release.
 */

import { root } from "./address.js";

class JsonStorage {
  /** Stands in where the browser's storage is blocked or full. @type {Map<string, unknown>} */
  #unsaved = new Map();
  #storage;

  /** @param {"localStorage" | "sessionStorage"} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @template T @param {string} key @param {T} otherwise @returns {T} */
  get(key, otherwise) {
    if (this.#unsaved.has(key)) return /** @type {T} */ (this.#unsaved.get(key));
    try {
      return JSON.parse(window[this.#storage].getItem(root.pathname + key) ?? "null") ?? otherwise;
    } catch {
      return otherwise;
    }
  }

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      window[this.#storage].setItem(root.pathname + key, JSON.stringify(value));
    } catch {
      this.#unsaved.set(key, value);
    }
  }

  /** @param {string} key */
  remove(key) {
    this.#unsaved.delete(key);
    try {
      window[this.#storage].removeItem(root.pathname + key);
    } catch {
      // A storage that is blocked holds nothing.
    }
  }
}

export const browserStorage = new JsonStorage("localStorage");
export const tabStorage = new JsonStorage("sessionStorage");

const MOST_RECENT = 20;

/** The latest few things of some kind that this browser has met. @param {string} key in `browserStorage` */
export function recentSet(key) {
  /** The latest first. @returns {string[]} */
  const members = () => browserStorage.get(key, []);
  return {
    /** @param {string} member */
    has: (member) => members().includes(member),
    /** @param {string} member */
    add: (member) => browserStorage.set(key, [...new Set([member, ...members()])].slice(0, MOST_RECENT)),
  };
}

/** Kept with the current entry of the tab's history, so that Back finds a screen as it was left. */
export const screenStorage = {
  /** @template T @param {string} key @param {T} otherwise @returns {T} */
  get: (key, otherwise) => history.state?.[key] ?? otherwise,
  /** @param {string} key @param {unknown} value */
  set: (key, value) => history.replaceState({ ...history.state, [key]: value }, ""),
};
