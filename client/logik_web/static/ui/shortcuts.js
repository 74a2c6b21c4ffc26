/** Keyboard shortcuts that work on any layout. */

import "./repeated-input.js";

/** The newest first, so that a screen hears a key before the page around it. @type {((key: string) => boolean)[]} */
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
 * @param {(key: string) => boolean} handle says whether it used the key @param {AbortSignal} [signal]
 */
export function onKey(handle, signal) {
  handlers = [handle, ...handlers];
  signal?.addEventListener("abort", () => {
    handlers = handlers.filter((each) => each !== handle);
  });
}

document.addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  const presses = ["Enter", " "].includes(event.key) && target.closest("button, a, summary");
  const taken = presses || target.closest("input, select") || document.querySelector("dialog[open]");
  if (taken || event.ctrlKey || event.altKey || event.metaKey) return;
  const key = keyName(event);
  if (handlers.some((handle) => handle(key))) event.preventDefault();
});
