/** Buttons, fields and tables in the page's one style. */

import { TWO_PLAYER_MODES } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { _, language, translate, translateAround, translatePhrase } from "../game/translation.js";
import { isolated, labelOf, modeTitle, variantTitle } from "../game/wording.js";
import { fileUrl, root } from "../net/address.js";
import { Refusal } from "../net/socket.js";
import { make, stateful } from "./dom.js";

/** @import {Attributes, Child} from "./dom.js" */

/** Much more would make a frame that the server hangs up on, and does not answer with a sentence. */
export const LONGEST_TEXT = 500;

/**
 * One that says something else is another button, and does not inherit the focus, unless it has the same `key`.
 * @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Attributes} attributes
 */
export const button = (label, onclick, attributes = {}) =>
  make("button", { type: "button", key: typeof label === "string" ? label : null, onclick, ...attributes }, label);

/** Where the pointer last moved to. A tap moves it too. */
export let pointer = { x: -Infinity, y: -Infinity, pageY: -Infinity, target: /** @type {unknown} */ (null) };
globalThis.addEventListener?.("mousemove", ({ x, y, pageY, target }) => {
  pointer = { x, y, pageY, target };
});

/** The second half of a double click was aimed at whatever the first half met. @param {MouseEvent} event */
const isSecondClick = ({ detail }) => detail > 1;

/** For what commits to something. @type {typeof button} */
export const commitButton = (label, onclick, attributes) =>
  button(label, (event) => isSecondClick(event) || onclick(event), attributes);

/** A sentence whose `{name}` a browser's translator must leave alone. @param {string} marked @param {string} name */
export const aroundName = (marked, name) => translateAround(marked, { name: make("span", { translate: "no" }, name) });

/** A link within the client. @param {string} path @param {string} style @param {...Child} children */
export const link = (path, style, ...children) =>
  make("a", { key: path, href: new URL(path, root).href, class: style }, ...children);

/** @param {string} label @param {...Child} controls */
export const field = (label, ...controls) => make("label", "field", make("span", "", label), ...controls);

/** @param {string} label @param {[value: string, text: string][]} options @param {Attributes} attributes */
export function select(label, options, attributes) {
  const choices = options.map(([value, text]) => make("option", { value }, text));
  return make("select", { "aria-label": label, ...attributes }, choices);
}

/** Options for `select`. @param {Record<string, string>} labels marked ones, by value @returns {[string, string][]} */
export const optionsOf = (labels, values = Object.keys(labels)) =>
  values.map((value) => [value, labelOf(labels, value)]);

/** Grouped by game, each with its board in a few words. @param {Attributes} attributes */
export function variantSelect(attributes) {
  const variants = Object.entries(tables.variants);
  const games = [...new Set(variants.map(([, { game }]) => game))];
  const groups = games.map((label) => {
    const members = variants.filter(([, { game }]) => game === label);
    const options = members.map(([id, { board }]) => describedOption(id, variantTitle(id), translatePhrase(board)));
    return make("optgroup", { label }, options);
  });
  return describedSelect(_("Variant"), groups, attributes);
}

/** @param {Attributes} attributes */
export function modeSelect(attributes) {
  const { summaries } = tables.titles;
  const options = TWO_PLAYER_MODES.map((mode) => describedOption(mode, modeTitle(mode), translate(summaries[mode])));
  return describedSelect(_("Mode"), options, attributes);
}

/**
 * A browser that can style a select's options gives each two lines. It copies one to its face only once, hence the key.
 * @param {string} label @param {Child} options @param {Attributes} attributes
 */
function describedSelect(label, options, attributes) {
  const face = CSS.supports("appearance", "base-select") && make("button", "", make("selectedcontent"));
  return make(
    "select",
    { class: "described", key: `${label} ${language()}`, "aria-label": label, ...attributes },
    face,
    options,
  );
}

/** @param {string} value @param {string} title @param {string} description */
const describedOption = (value, title, description) =>
  make("option", { value }, title, make("span", "unseen", " – "), make("small", "", description));

/** @param {string} title @param {...Child} children */
export const card = (title, ...children) =>
  make("section", { class: "card", key: title, "aria-label": title }, make("h2", "", title), ...children);

/** For an address that leads nowhere. @param {string} reason */
export const deadEnd = (reason) =>
  card(_("This page cannot be shown"), make("p", "", isolated(reason)), link("./", "", _("Go to the lobby")));

/** @param {string[]} headings @param {Child} rows */
export function table(headings, rows) {
  const cells = headings.map((text) => make("th", { scope: "col" }, text));
  const head = make("thead", "", make("tr", "", cells));
  return make("div", { class: "scrolls", tabindex: 0 }, make("table", "", head, make("tbody", "", rows)));
}

/** @param {...Child} contents */
export function tableRow(...contents) {
  const cells = contents.map((each) => make("td", "", each));
  return make("tr", "", cells);
}

/** A form that runs one action at a time, and shows the server's refusal. */
export const form = stateful(() => {
  let busy = false;
  let problem = "";
  /** @param {SubmitEvent} event @param {(fields: FormData) => Promise<unknown>} action */
  async function submit(event, action) {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.target);
    if (busy) return;
    busy = true;
    problem = "";
    try {
      await action(new FormData(element));
    } catch (error) {
      if (!(error instanceof Refusal && element.isConnected)) throw error;
      problem = error.message;
    } finally {
      busy = false;
    }
  }
  /** @param {(fields: FormData) => Promise<unknown>} action @param {...Child} children */
  return (action, ...children) =>
    make(
      "form",
      {
        onsubmit: (event) => submit(event, action),
        onclick: (event) => event.target.type === "submit" && isSecondClick(event) && event.preventDefault(),
      },
      ...children,
      make("p", { class: "problem", role: "alert" }, problem && make("span", { whenCreated: reveal }, problem)),
    );
});

/** @param {Element} element */
export const reveal = (element) => element.scrollIntoView({ block: "nearest" });

/**
 * A form of one line of text.
 * @param {string} label @param {string} verb @param {(text: string) => Promise<unknown>} action @param {Attributes}
 *   attributes
 */
export function askText(label, verb, action, attributes = {}) {
  const usual = { required: true, autocomplete: "off", spellcheck: "false", dir: "auto", maxlength: LONGEST_TEXT };
  const input = make("input", { name: "text", ...usual, ...attributes });
  return form(
    (fields) => action(String(fields.get("text"))),
    make("div", "inline", field(label, input), make("button", "primary", verb)),
  );
}

/** Says whether the text went to the clipboard. @param {string} text */
export async function copied(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page on plain http has no clipboard API.
    document.oncopy = (event) => {
      event.preventDefault();
      event.clipboardData?.setData("text/plain", text);
    };
    const done = document.execCommand("copy");
    document.oncopy = null;
    return done;
  }
}

/** Text to pass on, with a button that copies it. */
export const copyable = stateful(() => {
  let outcome = "";
  /** @param {MouseEvent} event @param {string} text */
  async function copy({ target }, text) {
    /** @type {Element} */ (target).parentElement?.querySelector("input")?.select();
    outcome = (await copied(text)) ? _("Copied") : _("Press Ctrl+C");
  }
  /** @param {string} label @param {string} text */
  return (label, text) =>
    make(
      "div",
      "inline",
      field(label, make("input", { readonly: true, value: text, onfocus: ({ target }) => target.select() })),
      button(outcome || _("Copy"), (event) => copy(event, text), {
        key: "copy",
        class: "primary",
        "aria-live": "polite",
      }),
    );
});

const ICON = fileUrl("icon.svg");

export const brand = (name = "") => [make("img", { src: ICON, alt: "" }), make("span", "", name || "Logik")];
