/** Keyboard shortcuts that work on any layout. */

import "./repeated-input.js";

/**
 * `key` is the same on every layout, and `typed` is what this layout gives. It says whether it used the key.
 * @typedef {(key: string, typed: string) => boolean} KeyHandler
 */

/** The newest screen's first. @type {KeyHandler[]} */
let handlers = [];

/** @param {KeyboardEvent} event */
function keyName({ key, code }) {
  if (key === "?" || /^\d$/.test(key)) return key;
  // AZERTY's top row gives & é " without Shift, and Cyrillic has no Latin letters: these go by position.
  if (code.startsWith("Digit") || (code.startsWith("Key") && /^\P{ASCII}$/u.test(key)))
    return code.slice(-1).toLowerCase();
  return key.length === 1 ? key.toLowerCase() : key;
}

/**
 * Hears the keys that no field, button or dialog has a use for.
 * @param {KeyHandler} handle @param {AbortSignal} [signal]
 */
export function onKey(handle, signal) {
  handlers = [handle, ...handlers];
  signal?.addEventListener("abort", () => {
    handlers = handlers.filter((each) => each !== handle);
  });
}

/** For the page around the screens, which hears a key last. @param {KeyHandler} handle */
export function onSpareKey(handle) {
  handlers = [...handlers, handle];
}

document.addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  const presses = ["Enter", " "].includes(event.key) && target.closest("button, a, summary");
  const taken = presses || target.closest("input, select") || document.querySelector("dialog[open]");
  if (taken || event.ctrlKey || event.altKey || event.metaKey) return;
  const key = keyName(event);
  if (handlers.some((handle) => handle(key, event.key))) event.preventDefault();
});
