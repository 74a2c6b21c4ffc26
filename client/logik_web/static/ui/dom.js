/**
 * A view is a function of state. It describes elements with `make`, and `redraw` patches the page to match.
 *
 * A child keeps its element, and so its focus, from one drawing to the next if it has the same tag and `key`. With no
 * key, its first class stands in. A string only ever becomes a text node or an attribute, never markup.
 */

import { language } from "../game/translation.js";

/**
 * @typedef {{identity: string, tag: string, attributes: Attributes, children: Item[]}} Tagged
 * @typedef {{identity: string, setup: () => (...args: any[]) => Leaf, args: unknown[]}} Stateful
 * @typedef {Tagged | Stateful} Described
 * @typedef {Described | string} Item
 * @typedef {Item | false | null | undefined} Leaf
 * @typedef {Leaf | Leaf[]} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((argument: any) => unknown)>} Attributes
 * @typedef {{item: Item, node: ChildNode, children: Drawn[], view?: (...args: any[]) => Leaf}} Drawn
 */

const SVG = "http://www.w3.org/2000/svg";

/**
 * Among the attributes, `onclick` and the like are listeners, after which the page is redrawn. `--name` is a CSS
 * variable. A field is given its `value` or `checked` whenever that changes, and otherwise keeps what was typed.
 * `whenCreated` and `whenDrawn` are called with the element, once it is on the page.
 * @param {string} tag @param {Attributes | string} given attributes, or just the class @param {...Child} children
 * @returns {Tagged}
 */
export function make(tag, given = {}, ...children) {
  const attributes = typeof given === "string" ? { class: given || null } : given;
  const key = attributes.key ?? String(attributes.class ?? "").split(" ")[0];
  return { identity: `${tag} ${key}`, tag, attributes, children: itemsIn(children) };
}

/** A line drawing, 24 units square, that says nothing to a screen reader. @param {string} path */
export const icon = (path) =>
  make("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, make("path", { d: path }));

/** For what has no words of its own: its name for a screen reader, and its tooltip. @param {string} label */
export const labelled = (label) => ({ "aria-label": label, title: label });

/** Class names, less those that do not apply. @param {...unknown} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

const AS_BEFORE = make("as-before");
let statefulViews = 0;

/**
 * A view with a little state of its own. `setup` is called as it appears on the page, and gives the view.
 * @template {unknown[]} Args @param {() => (...args: Args) => Leaf} setup @returns {(...args: Args) => Stateful}
 */
export function stateful(setup) {
  const identity = String(statefulViews++);
  return (...args) => ({ identity, setup, args });
}

/** Tells a stateful view from its like among its siblings. @param {string | number} key @param {Stateful} described */
export const keyed = (key, described) => ({ ...described, identity: `${described.identity} ${key}` });

/**
 * A view that is skipped, with all that is in it, while its arguments are the very same.
 * @template {unknown[]} Args @param {(...args: Args) => Leaf} view
 */
export function memoised(view) {
  return stateful(() => {
    /** @type {unknown[]} */
    let before = [];
    return (/** @type {Args} */ ...args) => {
      const now = [language(), ...args];
      if (now.every((each, index) => each === before[index])) return AS_BEFORE;
      before = now;
      return view(...args);
    };
  });
}

/** @type {Set<() => void>} */
const mounted = new Set();
/** Those that are about to be drawn. @type {Set<() => void>} */
const stale = new Set();
/** What must wait until the elements are on the page. @type {(() => unknown)[]} */
let hooks = [];

/** Brings the page up to date before the next event, once however often it is asked. */
export function redraw() {
  for (const draw of mounted) {
    if (!stale.has(draw)) queueMicrotask(draw);
    stale.add(draw);
  }
}

/**
 * Draws a view into an element now, and again at each `redraw` until the signal.
 * @param {Element} root @param {() => Child} view @param {AbortSignal} [signal]
 */
export function mount(root, view, signal) {
  /** @type {Drawn[]} */
  let drawn = [];
  function draw() {
    stale.delete(draw);
    if (signal?.aborted) return;
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    const region = /** @type {HTMLElement | null} */ (focused?.parentElement?.closest('[tabindex="-1"]'));
    drawn = patchChildren(root, drawn, itemsIn([view()]));
    // When a control goes, the focus rests on the region around it, so that Enter cannot act on what took its place.
    if (document.activeElement !== focused) (focused?.isConnected ? focused : region)?.focus({ preventScroll: true });
    const due = hooks;
    hooks = [];
    for (const hook of due) hook();
  }
  if (signal?.aborted) return;
  root.replaceChildren();
  mounted.add(draw);
  signal?.addEventListener("abort", () => mounted.delete(draw));
  draw();
}

/** @param {Child[]} children */
function itemsIn(children) {
  return /** @type {Item[]} */ (children.flat().filter(Boolean));
}

/** @param {Item} item */
const identityOf = (item) => (typeof item === "string" ? "" : item.identity);

/** @param {Element} parent @param {Drawn[]} before @param {Item[]} items */
function patchChildren(parent, before, items) {
  /** @type {Map<string, Drawn[]>} */
  const spare = new Map(before.map(({ item }) => [identityOf(item), []]));
  for (const each of before) spare.get(identityOf(each.item))?.push(each);
  const after = items.map((item) => patch(parent, spare.get(identityOf(item))?.shift(), item));
  const kept = new Set(after.map(({ node }) => node));
  for (const { node } of before) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const { node } of after) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
  return after;
}

/**
 * @param {Element} parent @param {Drawn | undefined} before of the same identity @param {Item} item @returns {Drawn}
 */
function patch(parent, before, item) {
  if (typeof item === "string") {
    const node = before?.node ?? document.createTextNode("");
    if (before?.item !== item) node.nodeValue = item;
    return { item, node, children: [] };
  }
  if ("setup" in item) {
    const view = before?.view ?? item.setup();
    const described = view(...item.args) || "";
    if (before && described === AS_BEFORE) return before;
    const fitting = before?.children.find((each) => identityOf(each.item) === identityOf(described));
    const inner = patch(parent, fitting, described);
    return { item, node: inner.node, children: [inner], view };
  }
  const namespace = item.tag === "svg" ? SVG : parent.namespaceURI;
  const node = /** @type {HTMLElement} */ (before?.node ?? document.createElementNS(namespace, item.tag));
  const children = patchChildren(node, before?.children ?? [], item.children);
  patchAttributes(node, item.attributes);
  const { whenCreated, whenDrawn } = item.attributes;
  for (const hook of [!before && whenCreated, whenDrawn]) if (typeof hook === "function") hooks.push(() => hook(node));
  return { item, node, children };
}

/** @type {WeakMap<EventTarget, Attributes>} */
const attributesOf = new WeakMap();

/** @param {HTMLElement} element @param {Attributes} attributes */
function patchAttributes(element, attributes) {
  const before = attributesOf.get(element) ?? {};
  attributesOf.set(element, attributes);
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    if (value === before[name] || name === "key" || name.startsWith("when")) continue;
    // A number field that holds `1e` has the value "", and to be given that would wipe it.
    if (name === "value" && element.matches(":focus") && value === Reflect.get(element, name)) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), hear);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
    else if (name === "value" || name === "checked") Object.assign(element, { [name]: value ?? "" });
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}

/** A listener that waits for something has the page redrawn after that too. @param {Event} event */
async function hear(event) {
  const listener = attributesOf.get(/** @type {EventTarget} */ (event.currentTarget))?.[`on${event.type}`];
  if (typeof listener !== "function") return;
  const outcome = listener(event);
  redraw();
  if (outcome instanceof Promise) await outcome.finally(redraw);
}
