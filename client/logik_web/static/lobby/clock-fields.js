/** The part of the form that chooses a time control: so long a move, a bank for the whole match, or no clock. */

import { tables } from "../game/tables.js";
import { _, N_ } from "../game/translation.js";
import { readBank } from "../game/typed-time.js";
import { explainBank, UNITS, writeBank } from "../game/wording.js";
import { ownRefusal, Refusal } from "../net/socket.js";
import { button, field, optionsOf, select } from "../ui/old-controls.js";
import { make, setAttributes } from "../ui/old-dom.js";
import { USUAL_BANKS } from "../ui/one-click-match.js";

/** @typedef {{time: string, unit: string, bank?: string}} Choice */

const BANK = "bank";
const NO_CLOCK = "0";
const AS_TYPED = USUAL_BANKS.map(({ bank, increment }) => writeBank(bank, increment));

/** Those of a move go by their length in seconds. */
const CLOCKS = {
  [UNITS.m]: N_("minutes a move"),
  [UNITS.s]: N_("seconds a move"),
  [UNITS.h]: N_("hours a move"),
  [UNITS.d]: N_("days a move"),
  [BANK]: N_("time bank, like 3+2"),
  [NO_CLOCK]: N_("no clock"),
};

/** By kind of opponent. @returns {Record<"queue" | "person" | "server", Choice>} */
export function usualClocks() {
  const time = String(tables.clock / UNITS.m);
  const timed = { time, unit: String(UNITS.m) };
  return { queue: timed, person: timed, server: { time, unit: NO_CLOCK } };
}

/** Throws a refusal. @param {string} typed */
function checkedBank(typed) {
  const read = readBank(typed);
  if (!read) throw ownRefusal("bad_settings", N_("Write a time bank like 3+2: 3 minutes, and 2 seconds more a move."));
  const { bank, increment } = read;
  const most = tables.most.clock;
  if (bank < 1 || bank > most)
    throw ownRefusal("bad_settings", N_("A time bank must be between 1 second and 14 days."));
  if (increment > most) throw ownRefusal("bad_settings", N_("An increment must be between 0 seconds and 14 days."));
  return { clock: null, bank, increment };
}

export class ClockFields {
  controls;
  elements;
  #meaning = make("span", "quiet");
  #usual = AS_TYPED.map((each) => button(each, () => this.#pick(each)));
  #banks = make("div", "buttons whole usual", this.#usual, this.#meaning);

  constructor() {
    const kinds = [UNITS.m, UNITS.s, UNITS.h, UNITS.d, BANK, NO_CLOCK];
    const time = make("input", { type: "number", required: true, value: tables.clock / UNITS.m, min: 1, step: 1 });
    const unit = select(_("Clock"), optionsOf(CLOCKS, kinds.map(String)));
    const bank = make("input", { value: AS_TYPED[0], autocomplete: "off", oninput: () => this.update() });
    this.controls = { time, unit, bank };
    this.elements = [field(_("Time"), time), field(_("Bank"), bank), field(_("Clock"), unit), this.#banks];
  }

  /** @returns {Choice} */
  get choice() {
    const { time, unit, bank } = this.controls;
    return { time: time.value, unit: unit.value, bank: bank.value };
  }

  set choice({ time, unit, bank = AS_TYPED[0] }) {
    this.controls.time.value = time;
    this.controls.unit.value = unit;
    this.controls.bank.value = bank;
  }

  update() {
    const { time, unit, bank } = this.controls;
    const banked = unit.value === BANK;
    setAttributes(time, { disabled: banked || unit.value === NO_CLOCK });
    setAttributes(bank, { disabled: !banked });
    setAttributes(this.#banks, { hidden: !banked });
    for (const [index, each] of this.#usual.entries()) {
      setAttributes(each, { "aria-pressed": AS_TYPED[index] === bank.value });
    }
    this.#meaning.textContent = this.#bankInWords();
  }

  /** Throws a refusal. A number field takes `1e30`, `-1` and nothing at all. */
  read() {
    const { time, unit, bank } = this.choice;
    if (unit === BANK) return checkedBank(bank ?? "");
    const clock = unit === NO_CLOCK ? null : Math.round(Number(time) * Number(unit));
    if (clock !== null && !(clock >= 1 && clock <= tables.most.clock)) {
      throw ownRefusal("bad_settings", N_("The clock must be between 1 second and 14 days a move, or none."));
    }
    return { clock, bank: null, increment: null };
  }

  #bankInWords() {
    try {
      const { bank, increment } = checkedBank(this.controls.bank.value);
      return explainBank(bank, increment);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return _("Write a time bank like 3+2: 3 minutes, and 2 seconds more a move.");
    }
  }

  /** @param {string} usual */
  #pick(usual) {
    this.controls.bank.value = usual;
    this.controls.bank.dispatchEvent(new Event("change", { bubbles: true }));
  }
}
