/** What appears over the page. */

import { button } from "./controls.js";
import { h } from "./dom.js";

/** @import {Child} from "./dom.js" */

const TOAST_MS = 6000;

/** Escape, the cross or a click outside closes it. @param {string} title @param {...Child} children */
export function dialog(title, ...children) {
  const close = button("×", () => box.close(), { class: "plain close", "aria-label": "Close" });
  const box = h("dialog", { "aria-label": title }, h("div", "", h("h2", "", title), ...children, close));
  box.addEventListener("mousedown", ({ target }) => target === box && box.close());
  box.onclose = () => box.remove();
  document.body.append(box);
  box.showModal();
  return box;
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
    h("p", "", consequence),
    h(
      "div",
      "buttons",
      button("Cancel", () => box.close(), { autofocus: true }),
      button(verb, () => box.close("yes"), { class: "danger" }),
    ),
  );
  premise?.addEventListener("abort", () => box.close());
  return (await closed(box)) === "yes";
}

/** @param {string} text */
export function toast(text) {
  const note = h("p", { class: "toast", role: "alert" }, text);
  document.querySelector(".toast")?.remove();
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  setTimeout(() => note.remove(), TOAST_MS);
}
