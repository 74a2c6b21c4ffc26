/** What appears over the page. */

import { _, pgettext } from "../game/translation.js";
import { commitButton, form, pointer } from "./controls.js";
import { make, mount } from "./dom.js";

/** @import {Child} from "./dom.js" */

const TOAST_MS = 6000;
/** How far apart the two halves of a double tap can land. */
const SLIP_PX = 24;

/** Escape, the cross or a click outside closes it. @param {string} title @param {...Child} children */
export function dialog(title, ...children) {
  const { x, y } = pointer;
  const close = commitButton("×", () => box.close(), { class: "plain close", "aria-label": _("Close") });
  const box = insistentDialog(title, ...children, close);
  box.addEventListener("mousedown", (event) => {
    const atOpener = Math.hypot(event.x - x, event.y - y) < SLIP_PX;
    if (atOpener && !(event.target instanceof HTMLInputElement)) event.preventDefault();
    else if (event.target === box) box.close();
  });
  return box;
}

/**
 * Only Escape or a button of its own closes it. No control has the focus unless it has `autofocus`, so a second Enter
 * does nothing.
 * @param {string} title @param {...Child} children
 */
export function insistentDialog(title, ...children) {
  const box = document.body.appendChild(document.createElement("dialog"));
  box.setAttribute("aria-label", title);
  mount(box, () => make("div", { tabindex: -1 }, make("h2", "", title), ...children), whileOpen(box));
  box.onclose = () => box.remove();
  box.showModal();
  keepClearOfPointer(box);
  return box;
}

/** If a button would lie where the dialog's opener was, it all moves above or below. @param {HTMLDialogElement} box */
function keepClearOfPointer(box) {
  const { x, y } = pointer;
  const underPointer = [...box.querySelectorAll("button:not(.close)")].some((each) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    return Math.max(left - x, x - right, top - y, y - bottom) < SLIP_PX;
  });
  if (!underPointer) return;
  const above = y > innerHeight / 2;
  const taken = `${(above ? innerHeight - y : y) + SLIP_PX}px`;
  box.style[above ? "marginBottom" : "marginTop"] = taken;
  box.style.maxHeight = `calc(100% - ${taken} - 0.5rem)`;
}

/** Aborts when the dialog closes, which takes back whatever it had begun. @param {HTMLDialogElement} box */
export function whileOpen(box) {
  const open = new AbortController();
  box.addEventListener("close", () => open.abort());
  return open.signal;
}

export const isDialogOpen = () => Boolean(document.querySelector("dialog[open]"));

export function closeDialogs() {
  for (const box of document.querySelectorAll("dialog")) box.close();
}

/** A dialog with the class `shown-once` holds what cannot be had again, so nothing that happens elsewhere closes it. */
export function interruptDialogs() {
  for (const box of document.querySelectorAll("dialog")) if (!box.classList.contains("shown-once")) box.close();
}

/** Takes the place of whichever led to it. @type {typeof dialog} */
export function nextDialog(title, ...children) {
  closeDialogs();
  return dialog(title, ...children);
}

/**
 * A dialog's button that asks the server something, and shows its refusal. Closing the dialog aborts the signal.
 * @param {string} label @param {(signal: AbortSignal) => Promise<unknown>} action
 */
export function actionButton(label, action, style = "") {
  const open = () => whileOpen(/** @type {HTMLDialogElement} */ (document.querySelector("dialog[open]")));
  return form(() => action(open()), make("button", style, label));
}

/**
 * Gives its return value. A question holds only as long as its premise: when that aborts, the dialog closes.
 * @param {HTMLDialogElement} box @param {AbortSignal} [premise] @returns {Promise<string>}
 */
export function closed(box, premise) {
  premise?.addEventListener("abort", () => box.close());
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue)));
}

/** @param {string} question @param {string} consequence @param {string} verb @param {AbortSignal} [premise] */
export async function confirmed(question, consequence, verb, premise) {
  const no = commitButton(pgettext("answer to a question", "Cancel"), () => box.close());
  const yes = commitButton(verb, () => box.close("yes"), { class: "danger" });
  const box = dialog(question, make("p", "", consequence), make("div", "buttons", no, yes));
  return (await closed(box, premise)) === "yes";
}

/** @param {string} text @param {{lasting?: boolean}} options a lasting one stays until it is closed */
export function toast(text, { lasting = false } = {}) {
  const note = document.createElement("p");
  note.className = "toast";
  note.setAttribute("role", "alert");
  const close = lasting && commitButton("×", () => note.remove(), { class: "plain", "aria-label": _("Close") });
  const drawing = new AbortController();
  mount(note, () => [text, close], drawing.signal);
  drawing.abort();
  document.querySelector(".toast")?.remove();
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  if (!lasting) setTimeout(() => note.remove(), TOAST_MS);
  return note;
}
