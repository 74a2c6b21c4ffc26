/** What a controller needs around it when there is no browser. */

import { beforeEach } from "node:test";

import "./game/vectors.mjs";

// Some modules look at it as they load.
globalThis.window = {};

function storage() {
  const saved = new Map();
  return { getItem: (key) => saved.get(key) ?? null, setItem: (key, value) => saved.set(key, value) };
}

beforeEach(() => {
  globalThis.window = { localStorage: storage(), sessionStorage: storage() };
  globalThis.history = {
    state: null,
    replaceState(state) {
      this.state = state;
    },
  };
});

/** Lets all that is ready to go on do so. */
export const settled = () => new Promise(setImmediate);
