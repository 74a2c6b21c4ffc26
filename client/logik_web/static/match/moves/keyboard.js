/** Gives the entry every key that no field, dialog or focused control has a use for. */

import { isEntryKey, isPrintable } from "../../game/entry/keys.js";
import { turnOf } from "../../game/entry/state.js";
import { tables } from "../../game/tables.js";
import { isDialogOpen } from "../../ui/dialogs.js";

/** @import {Page} from "../page.js" */

const REPEATABLE = ".choice-of-peg, .slot, .erase, .stepper, .rounds";

/** Focus rests on the dock's line of text, which is there in every state of a match. */
export const focusRow = () =>
  /** @type {HTMLElement | null} */ (document.querySelector(".typing"))?.focus({ preventScroll: true });

/** @param {Page} page @param {AbortSignal} signal */
export function hearKeys(page, signal) {
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const key = keyOf(event, page.moves.entry.text);
    const target = /** @type {Element} */ (event.target);
    if (event.defaultPrevented || isShortcut(event) || !isEntryKey(key) || isDialogOpen()) return;
    const isTyping = target.closest("input, select");
    const presses = ["Enter", " "].includes(key) && target.closest("button, a, summary");
    if (presses || (isTyping && !(key in tables.words.functionKeys)) || scrolls(key, target)) return;
    event.preventDefault();
    if (!isTyping && !target.closest("[role=slider]")) focusRow();
    if (!isTyping && page.isPlaying && scrollY > 0) scrollTo(0, 0);
    if (!(event.repeat && ["Enter", "Escape"].includes(key))) page.press(key);
  }

  /** @param {string} key @param {Element} target */
  function scrolls(key, target) {
    const { entry } = page.moves;
    const hasNoUse = target.closest(".log") || (turnOf(entry) === null && !entry.text);
    return hasNoUse && [" ", "ArrowUp", "ArrowDown"].includes(key);
  }

  /** A line's end is no Enter, since the player has not seen the row yet. @param {ClipboardEvent} event */
  function onPaste({ target, clipboardData }) {
    if (target instanceof HTMLInputElement || isDialogOpen()) return;
    const text = clipboardData?.getData("text").replace(/\s+/g, " ") ?? "";
    for (const character of text.slice(0, tables.most.chat)) page.press(character);
  }

  /**
   * A click takes no focus, so that Enter is still the row's, and Send leaves the keys with the chat.
   * @param {MouseEvent} event
   */
  function onMouseDown(event) {
    const control = /** @type {Element} */ (event.target).closest("button, summary");
    if (!control || isDialogOpen()) return;
    event.preventDefault();
    if (!control.closest("form")) focusRow();
  }

  let wasRepeatable = true;
  /** The second half of a double click counts only where the first moved no control. @param {MouseEvent} event */
  function onClick(event) {
    if (event.detail < 2) wasRepeatable = Boolean(/** @type {Element} */ (event.target).closest(REPEATABLE));
    else if (!wasRepeatable) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  document.addEventListener("click", onClick, { signal, capture: true });
  document.addEventListener("keydown", onKeyDown, { signal });
  document.addEventListener("paste", onPaste, { signal });
  document.addEventListener("mousedown", onMouseDown, { signal });
}

/** AltGr, and Option on a Mac, give characters such as `@`. @param {KeyboardEvent} event */
function isShortcut({ key, ctrlKey, altKey, metaKey }) {
  const isSign = isPrintable(key) && !/[a-z\d]/i.test(key);
  return metaKey || (altKey ? !isSign : ctrlKey);
}

/**
 * AZERTY's top row gives & é " without Shift, so outside a word it goes by position.
 * @param {KeyboardEvent} event @param {string} text
 */
function keyOf({ key, code, shiftKey, altKey }, text) {
  const isTopRow = code.startsWith("Digit") && !shiftKey && !altKey && !text.startsWith("/");
  return isTopRow ? code.slice(-1) : key;
}
