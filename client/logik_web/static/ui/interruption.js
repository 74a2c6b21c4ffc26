/**
 * When the page changes screen by itself, what the player was in the middle of must not land on the new one.
 *
 * Clicks and keys are dropped for as long as it takes to see the change. Typing that goes on from then is dropped too,
 * up to its Enter or a pause.
 */

import { closeDialogs } from "./dialogs.js";
import { REACTION_MS } from "./misclicks.js";
import { goToMatch } from "./navigation.js";
import { drop } from "./repeated-input.js";

const PAUSE_MS = 1000;

let interruptedAt = -Infinity;
let lastKeyAt = -Infinity;
let droppingKeys = false;
let droppingClick = false;

export function interrupt() {
  interruptedAt = performance.now();
  droppingKeys = true;
}

/** Takes the player from whatever they are doing to a match that has begun. @param {string} match */
export function interruptFor(match) {
  closeDialogs();
  interrupt();
  goToMatch(match);
}

const isUnseen = () => performance.now() - interruptedAt < REACTION_MS;

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (event.ctrlKey || event.altKey || event.metaKey || /^(F\d+|Tab)$/.test(event.key)) return;
  const goesOn = droppingKeys && performance.now() - lastKeyAt < PAUSE_MS;
  const dropped = goesOn || isUnseen();
  lastKeyAt = performance.now();
  droppingKeys = dropped && event.key !== "Enter";
  if (dropped) drop(event);
}

/** @param {MouseEvent} event */
function onMouseDown(event) {
  droppingClick = isUnseen();
  if (droppingClick) drop(event);
  else droppingKeys = false;
}

const FIRST = { capture: true };
addEventListener("keydown", onKeyDown, FIRST);
addEventListener("mousedown", onMouseDown, FIRST);
addEventListener("click", (event) => droppingClick && event.detail > 0 && drop(event), FIRST);
