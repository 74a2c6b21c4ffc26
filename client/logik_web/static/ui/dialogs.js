/** What appears over the page. */

import { _, pgettext } from "../game/translation.js";
import { button } from "./old-controls.js";
import { fill, make } from "./old-dom.js";

/** @import {Child} from "./old-dom.js" */

const TOAST_MS = 6000;

/** Escape, the cross or a click outside closes it. @param {string} title @param {...Child} children */
export function dialog(title, ...children) {
  const close = button("×", () => box.close(), { class: "plain close", "aria-label": _("Close") });
  const box = insistentDialog(title, ...children, close);
  box.addEventListener("mousedown", ({ target }) => target === box && box.close());
  return box;
}

/** Only Escape or a button of its own closes it. @param {string} title @param {...Child} children */
export function insistentDialog(title, ...children) {
  const box = fillDialog(make("dialog"), title, ...children);
  box.onclose = () => box.remove();
  document.body.append(box);
  box.showModal();
  return box;
}

/** @param {HTMLDialogElement} box @param {string} title @param {...Child} children */
export function fillDialog(box, title, ...children) {
  box.setAttribute("aria-label", title);
  return fill(box, make("div", "", make("h2", "", title), ...children));
}

/** Aborts when the dialog closes, which takes back whatever it had begun. @param {HTMLDialogElement} box */
export function whileOpen(box) {
  const open = new AbortController();
  box.addEventListener("close", () => open.abort());
  return open.signal;
}

export function closeDialogs() {
  for (const box of document.querySelectorAll("dialog")) box.close();
}

/** @param {HTMLDialogElement} box @returns {Promise<string>} its return value */
export const closed = (box) => new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue)));

/**
 * The safe answer has the focus. A question holds only as long as its premise: when that aborts, the answer is no.
 * @param {string} question @param {string} consequence @param {string} verb @param {AbortSignal} [premise]
 */
export async function confirmed(question, consequence, verb, premise) {
  const box = dialog(
    question,
    make("p", "", consequence),
    make(
      "div",
      "buttons",
      button(pgettext("answer to a question", "Cancel"), () => box.close(), { autofocus: true }),
      button(verb, () => box.close("yes"), { class: "danger" }),
    ),
  );
  premise?.addEventListener("abort", () => box.close());
  return (await closed(box)) === "yes";
}

/** @param {Child} text @param {{lasting?: boolean}} options a lasting one stays until it is closed */
export function toast(text, { lasting = false } = {}) {
  const note = make("p", { class: "toast", role: "alert" }, text);
  if (lasting) note.append(button("×", () => note.remove(), { class: "plain", "aria-label": _("Close") }));
  document.querySelector(".toast")?.remove();
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  if (!lasting) setTimeout(() => note.remove(), TOAST_MS);
  return note;
}
