/** What outlives a reload: `browser` is shared by all tabs, `tab` is this one's own, and `visit` is one screen's. */

import { root } from "./address.js";

class Shelf {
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
}

export const browser = new Shelf("localStorage");
export const tab = new Shelf("sessionStorage");

/** Kept with the current entry of the tab's history, so that Back finds a screen as it was left. */
export const visit = {
  /** @template T @param {string} key @param {T} otherwise @returns {T} */
  get: (key, otherwise) => history.state?.[key] ?? otherwise,
  /** @param {string} key @param {unknown} value */
  set: (key, value) => history.replaceState({ ...history.state, [key]: value }, ""),
};
