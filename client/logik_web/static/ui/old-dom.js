/** Builds elements. A string only ever becomes a text node or an attribute, never markup. */

import { mount, patch } from "./dom.js";

/** @typedef {Node | import("./dom.js").Described | string | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes | string} attributes or just the class @param {...Child} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, typeof attributes === "string" ? { class: attributes || null } : attributes);
  return fill(element, ...children);
}

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {...Child} children */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  return fill(element, ...children);
}

/** A line drawing, 24 units square, that says nothing to a screen reader. @param {string} path */
export const icon = (path) =>
  makeSvg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, makeSvg("path", { d: path }));

/**
 * `onclick` and the like add listeners, and `--name` sets a CSS variable.
 * @param {HTMLElement | SVGElement} element @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}

/** @template {Element} Parent @param {Parent} parent @param {...Child} children */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.flat().filter(Boolean).map(built)));
  return parent;
}

/** What a view describes, for a screen that is no view yet. @param {Leaf} leaf */
function built(leaf) {
  if (!leaf || typeof leaf === "string" || leaf instanceof Node) return leaf;
  let drawn = patch(document.body, undefined, leaf);
  if (!isStateful(leaf)) return drawn.node;
  const described = () => {
    const { node } = drawn;
    drawn = patch(document.body, drawn, leaf);
    if (drawn.node !== node) node.replaceWith(drawn.node);
    return null;
  };
  mount(document.createElement("div"), described);
  return drawn.node;
}

/** @param {any} item @returns {boolean} */
const isStateful = (item) => Boolean(item.setup || (item.identity && item.children.some(isStateful)));

const CONTROLS = "a, button";

/**
 * Like `fill`, but it leaves the parent alone if nothing would look different. That keeps the selection, and spares
 * a screen reader from repeating itself.
 *
 * The focus follows a control's identity and never its position, or Enter would act on whatever took its place. If
 * the control has gone, the focus rests on the region around it, where no key acts.
 * @param {HTMLElement} parent @param {...Child} children
 */
export function refill(parent, ...children) {
  const fresh = fill(/** @type {HTMLElement} */ (parent.cloneNode()), ...children);
  if (fresh.isEqualNode(parent)) return false;
  const focused = [...parent.querySelectorAll(CONTROLS)].find((control) => control === document.activeElement);
  const wanted = focused && identity(focused);
  fill(parent, [...fresh.childNodes]);
  if (!focused) return true;
  const same = [...parent.querySelectorAll(CONTROLS)].filter((control) => identity(control) === wanted);
  const heir = same.length === 1 && !same[0].matches(":disabled") ? same[0] : parent.closest('[tabindex="-1"]');
  /** @type {HTMLElement | null} */ (heir)?.focus({ preventScroll: true });
  return true;
}

/**
 * What a control does, and to what. Each entry of a list has a `data-key`, and so has a control whose label changes
 * while it stays the same control.
 * @param {Element} control
 */
function identity(control) {
  const entry = control.parentElement?.closest("[data-key]");
  const names = ["data-key", "href", "aria-label"].map((name) => control.getAttribute(name));
  return JSON.stringify([entry?.getAttribute("data-key"), names.find(Boolean) ?? control.textContent]);
}

/** Class names, less those that do not apply. @param {...unknown} names */
export const classes = (...names) => names.filter(Boolean).join(" ");
