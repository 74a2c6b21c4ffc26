/** Buttons, fields and tables in the page's one style. */

import { TWO_PLAYER_MODES } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { _ } from "../game/translation.js";
import { labelOf, MODES } from "../game/wording.js";
import { root } from "../net/address.js";
import { Refusal } from "../net/socket.js";
import { make } from "./dom.js";

/** @import {Attributes, Child} from "./dom.js" */

/** Much more would make a frame that the server hangs up on, and does not answer with a sentence. */
const LONGEST_TEXT = 500;

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Attributes} attributes */
export const button = (label, onclick, attributes = {}) =>
  make("button", { type: "button", onclick, ...attributes }, label);

/** A link within the client. @param {string} path @param {string} style @param {...Child} children */
export const link = (path, style, ...children) =>
  make("a", { href: new URL(path, root).href, class: style }, ...children);

/** @param {string} label @param {...Child} controls */
export const field = (label, ...controls) => make("label", "field", make("span", "", label), ...controls);

/** @param {string} label @param {[value: string, text: string][]} options */
export const select = (label, options) =>
  make(
    "select",
    { "aria-label": label },
    options.map(([value, text]) => make("option", { value }, text)),
  );

/** Options for `select`.  @param {Record<string, string>} labels marked ones, by value @returns {[string, string][]} */
export const optionsOf = (labels, values = Object.keys(labels)) =>
  values.map((value) => [value, labelOf(labels, value)]);

export const variantSelect = () =>
  select(
    _("Variant"),
    Object.keys(tables.variants).map((id) => [id, id]),
  );
export const modeSelect = () => select(_("Mode"), optionsOf(MODES, TWO_PLAYER_MODES));

/** @param {string} title @param {...Child} children */
export const card = (title, ...children) =>
  make("section", { class: "card", "aria-label": title }, make("h2", "", title), ...children);

/** @param {string[]} headings @param {HTMLElement[]} rows */
export function table(headings, rows) {
  const head = make(
    "thead",
    "",
    make(
      "tr",
      "",
      headings.map((text) => make("th", { scope: "col" }, text)),
    ),
  );
  return make("div", "scrolls", make("table", "", head, make("tbody", "", rows)));
}

/** @param {...Child} cells */
export const tableRow = (...cells) =>
  make(
    "tr",
    "",
    cells.map((cell) => make("td", "", cell)),
  );

/**
 * A form that runs one action at a time, and shows the server's refusal.
 * @param {() => Promise<unknown>} action @param {...Child} children
 */
export function form(action, ...children) {
  const problem = make("p", { class: "problem", role: "alert" });
  let busy = false;
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    problem.textContent = "";
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Refusal && problem.isConnected)) throw error;
      problem.textContent = error.message;
    } finally {
      busy = false;
    }
  }
  return make("form", { onsubmit }, ...children, problem);
}

/**
 * A form of one line of text.
 * @param {string} label @param {string} verb @param {(text: string) => Promise<unknown>} action @param {Attributes}
 *   attributes
 */
export function askText(label, verb, action, attributes = {}) {
  const usual = { required: true, autocomplete: "off", spellcheck: "false", dir: "auto", maxlength: LONGEST_TEXT };
  const input = make("input", { ...usual, ...attributes });
  return form(() => action(input.value), make("div", "inline", field(label, input), make("button", "primary", verb)));
}

/** Text to pass on, with a button that copies it. @param {string} label @param {string} text */
export function copyable(label, text) {
  const input = make("input", { readonly: true, value: text });
  input.onfocus = () => input.select();
  const copy = button(
    _("Copy"),
    async () => {
      input.select();
      // A page on plain http has no clipboard API.
      const written = await navigator.clipboard?.writeText(text).then(
        () => true,
        () => false,
      );
      copy.textContent = written || document.execCommand("copy") ? _("Copied") : _("Press Ctrl+C");
    },
    { class: "primary", "aria-live": "polite" },
  );
  return make("div", "inline", field(label, input), copy);
}

const ICON = new URL("static/icon.svg", root).href;

export const brand = () => [make("img", { src: ICON, alt: "" }), make("span", "", "Logik")];
