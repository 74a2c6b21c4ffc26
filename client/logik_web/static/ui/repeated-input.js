/**
 * A repeated click, tap or key never acts on what took the first one's place.
 *
 * A page answers within milliseconds, so the second half of a double click meets a different page from the first:
 * the next turn's Guess, a link, a dialog's backdrop. Nobody aimed at that. Importing this module makes the window
 * drop such a repeat before any other listener hears it, so no control needs a guard of its own.
 *
 * A repeat is the same act again, at once, with no other input between. Controls that are meant to be pressed again
 * and again, and that commit to nothing, say so with `data-repeatable` on themselves or on an ancestor.
 */

/** The usual double-click time. It runs from the latest repeat, so a burst of any length counts as one act. */
const REPEAT_MS = 500;
const MOUSE_SLIP_PX = 5;
const FINGER_SLIP_PX = 24;
const REPEATABLE = "[data-repeatable]";
const CONTROLS = "button, a";

/**
 * `name` is a key's, or "pointer". `target` is what the first of a burst landed on.
 * @typedef {{name: string, target: Element, repeatable: boolean, time: number, x: number, y: number}} Act
 */

/** @type {Act | null} */
let last = null;
let slip = MOUSE_SLIP_PX;
let droppingClick = false;
let droppingKey = false;

/** @param {string} name @param {Event} event @returns {Act} */
function actOf(name, event) {
  const target = event.target instanceof Element ? event.target : document.body;
  const { clientX: x, clientY: y } = event instanceof MouseEvent ? event : { clientX: 0, clientY: 0 };
  return { name, target, repeatable: Boolean(target.closest(REPEATABLE)), time: event.timeStamp, x, y };
}

/**
 * Notes an act, and gives the one that it repeats, if any.
 * @param {Act} act @param {boolean} counted whether the system itself calls it a repeat, by the user's own settings
 */
function repeated(act, counted) {
  const first = last;
  const near = first?.name === act.name && Math.hypot(act.x - first.x, act.y - first.y) <= slip;
  if (first && near && (counted || act.time - first.time < REPEAT_MS)) {
    last = { ...first, time: act.time, x: act.x, y: act.y };
    return first;
  }
  last = act;
  return null;
}

/** @param {Event} event */
export function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** A tap comes here too, as browsers follow it with the events of a mouse. @param {MouseEvent} event */
function onMouseDown(event) {
  droppingClick = false;
  if (event.button !== 0) return;
  const act = actOf("pointer", event);
  const first = repeated(act, event.detail > 1);
  if (!first || (first.repeatable && act.repeatable)) return;
  // Text and fields have their own use for a double click.
  droppingClick = act.target !== first.target || Boolean(act.target.closest(CONTROLS));
  if (droppingClick) drop(event);
}

/** A click that a key or a screen reader made has no count. @param {MouseEvent} event */
function onClick(event) {
  if (droppingClick && event.detail > 0) drop(event);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const act = actOf(event.key, event);
  const first = repeated(act, event.repeat) ?? (event.repeat ? act : null);
  const acts = ["Enter", "Escape"].includes(event.key) || (event.key === " " && act.target.matches("button"));
  droppingKey = Boolean(first && acts && !(first.repeatable && act.repeatable));
  if (droppingKey) drop(event);
}

/** Space presses a button when it is let go. @param {KeyboardEvent} event */
function onKeyUp(event) {
  if (droppingKey && event.key === " ") drop(event);
}

/** @param {PointerEvent} event */
function onPointerDown({ pointerType }) {
  slip = pointerType === "mouse" ? MOUSE_SLIP_PX : FINGER_SLIP_PX;
}

/** Text can arrive with no key: pasted, dictated, or from a phone's keyboard. */
function onInput() {
  last = null;
}

const FIRST = { capture: true };
addEventListener("pointerdown", onPointerDown, FIRST);
addEventListener("mousedown", onMouseDown, FIRST);
addEventListener("click", onClick, FIRST);
addEventListener("keydown", onKeyDown, FIRST);
addEventListener("keyup", onKeyUp, FIRST);
addEventListener("input", onInput, FIRST);
