/** The part of a form that chooses the game: its variant, rows and mode, and the rounds of a mode that has them. */

import { Mode } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { _, N_, ngettext } from "../game/translation.js";
import { codeRule, joined } from "../game/wording.js";
import { ownRefusal } from "../net/socket.js";
import { modeSelect, optionsOf, select, variantSelect } from "../ui/old-controls.js";
import { make, setAttributes } from "../ui/old-dom.js";

/** @param {number} value @param {number} min @param {number} [max] */
const numberInput = (value, min, max) => make("input", { type: "number", required: true, value, min, max, step: min });

/** A number field takes `1e30`, `-1`, `2.5` and nothing at all. @param {number} value @param {number} most */
export const isCount = (value, most) => Number.isInteger(value) && value >= 1 && value <= most;

export class GameFields {
  controls = {
    variant: variantSelect(),
    mode: modeSelect(),
    rows: numberInput(Object.values(tables.variants)[0].rules.rows, 1, tables.most.rows),
    rounds: numberInput(2, 2, tables.most.rounds),
    scoring: select(_("Scoring"), optionsOf(tables.titles.scorings)),
  };
  rule = make("p", "quiet whole");

  constructor() {
    const { variant, rows } = this.controls;
    variant.onchange = () => {
      rows.value = String(tables.variants[variant.value].rules.rows);
    };
  }

  update({ solo = false } = {}) {
    const { variant, mode, rounds, scoring } = this.controls;
    const alternating = !solo && mode.value === Mode.ALTERNATING;
    setAttributes(mode, { disabled: solo });
    setAttributes(rounds, { disabled: !alternating });
    setAttributes(scoring, { disabled: !alternating });
    const { codes } = tables.variants[variant.value];
    const count = ngettext("There is {count} code.", "There are {count} codes.", codes);
    this.rule.textContent = joined(" ", codeRule(variant.value), count);
  }

  /** Throws a refusal. */
  read() {
    const { most } = tables;
    const { variant, mode, scoring } = this.controls;
    const rows = Number(this.controls.rows.value);
    const rounds = this.controls.rounds.disabled ? null : Number(this.controls.rounds.value);
    if (!isCount(rows, most.rows)) {
      throw ownRefusal("bad_settings", N_("A board has 1 to {most} rows."), { most: most.rows });
    }
    if (rounds !== null && !isCount(rounds / 2, most.rounds / 2)) {
      throw ownRefusal(
        "bad_settings",
        N_("Rounds must be an even number from 2 to {most}, so that both players break as often."),
        { most: most.rounds },
      );
    }
    return {
      variant: variant.value,
      mode: mode.disabled ? Mode.SOLO : mode.value,
      rows,
      rounds,
      scoring: scoring.disabled ? null : scoring.value,
    };
  }
}
