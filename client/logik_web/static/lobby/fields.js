/** The fields of the forms that start a match and a tournament. Each shows one of a setup's choices. */

import { Mode } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { _, N_, ngettext } from "../game/translation.js";
import { codeRule, explainBank, joined, UNITS, writeBank } from "../game/wording.js";
import { Refusal } from "../net/socket.js";
import { button, LONGEST_TEXT, modeSelect, optionsOf, select, variantSelect } from "../ui/controls.js";
import { make } from "../ui/dom.js";
import { BANK, checkedBank, NO_CLOCK } from "./terms.js";

/** @import {Attributes, Child} from "../ui/dom.js" */
/** @import {Setup} from "./setup.js" */

const USUAL_BANKS = [
  { bank: 180, increment: 2 },
  { bank: 300, increment: 3 },
  { bank: 600, increment: 5 },
  { bank: 900, increment: 10 },
];

/** Stands for what a number field cannot read, such as `1e`. Its value is then "", as if it were empty. */
const UNREADABLE = "NaN";

const CLOCKS = {
  [UNITS.m]: N_("minutes a move"),
  [UNITS.s]: N_("seconds a move"),
  [UNITS.h]: N_("hours a move"),
  [UNITS.d]: N_("days a move"),
  [BANK]: N_("time bank, like 3+2"),
  [NO_CLOCK]: N_("no clock"),
};

export class Fields {
  #setup;

  /** @param {Setup} setup */
  constructor(setup) {
    this.#setup = setup;
  }

  /** @param {string} name @param {string} label @param {[value: string, text: string][]} options */
  select(name, label, options) {
    return this.#field(name, label, (bound) => select(label, options, bound));
  }

  /** @param {string} name @param {string} label @param {Attributes} [attributes] */
  text(name, label, attributes) {
    const usual = { autocomplete: "off", dir: "auto", maxlength: LONGEST_TEXT };
    return this.#field(name, label, (bound) => make("input", { ...usual, ...attributes, ...bound }));
  }

  /** @param {string} name @param {string} label @param {Attributes} [attributes] */
  number(name, label, attributes) {
    const usual = { type: "number", required: true, min: 1 };
    const value = this.#setup.choices[name].replace(UNREADABLE, "");
    return this.#field(name, label, (bound) => make("input", { ...usual, ...attributes, ...bound, value }));
  }

  board() {
    const { variant } = this.#setup.choices;
    const count = ngettext("There is {count} code.", "There are {count} codes.", tables.variants[variant].codes);
    return [
      this.#field("variant", _("Variant"), variantSelect),
      this.number("rows", _("Rows"), { max: tables.most.rows }),
      make("p", "quiet whole", joined(" ", codeRule(variant), count)),
    ];
  }

  clock() {
    const { unit } = this.#setup.choices;
    const units = [UNITS.m, UNITS.s, UNITS.h, UNITS.d, BANK, NO_CLOCK].map(String);
    const kind = this.select("unit", _("Clock"), optionsOf(CLOCKS, units));
    if (unit === BANK) return [this.text("bank", _("Bank")), kind, this.#usualBanks()];
    return [unit !== NO_CLOCK && this.number("time", _("Time")), kind];
  }

  /** @param {string} roundsLabel */
  mode(roundsLabel) {
    const mode = this.#field("mode", _("Mode"), modeSelect);
    if (this.#setup.choices.mode !== Mode.ALTERNATING) return mode;
    return [
      mode,
      this.number("rounds", roundsLabel, { min: 2, max: tables.most.rounds, step: 2 }),
      this.select("scoring", _("Scoring"), optionsOf(tables.titles.scorings)),
    ];
  }

  #usualBanks() {
    const typed = this.#setup.choices.bank;
    const buttons = USUAL_BANKS.map(({ bank, increment }) => {
      const written = writeBank(bank, increment);
      return button(written, () => this.#setup.choose("bank", written), { "aria-pressed": written === typed });
    });
    return make("div", "buttons whole usual", buttons, make("span", "quiet", bankInWords(typed)));
  }

  /** @param {string} name @param {string} label @param {(bound: Attributes) => Child} control */
  #field(name, label, control) {
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => this.#setup.choose(name, target.validity.badInput ? UNREADABLE : target.value);
    const bound = { name, value: this.#setup.choices[name], oninput };
    return make("label", { class: "field", key: name }, make("span", "", label), control(bound));
  }
}

/** The form's own refusals are plainer than the browser's, and in the page's language. @param {string} verb */
export const startButton = (verb) => make("button", { class: "primary large", formnovalidate: true }, verb);

/** @param {string} typed */
function bankInWords(typed) {
  try {
    const { bank, increment } = checkedBank(typed);
    return explainBank(bank, increment);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return _("Write a time bank like 3+2: 3 minutes, and 2 seconds more a move.");
  }
}
