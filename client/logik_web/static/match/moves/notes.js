/** The grid of a player's notes: a line for each slot, under one for all of them. */

import { withNotes } from "../../game/entry/edits.js";
import { candidates, cycle, hold, ruleOut } from "../../game/entry/notes.js";
import { _ } from "../../game/translation.js";
import { button } from "../../ui/controls.js";
import { classes, labelled, make, memoised } from "../../ui/dom.js";
import { nameOf, pegOf } from "./rows.js";

/** @import {Note} from "../../game/entry/notes.js" */
/** @import {Moves} from "./moves.js" */

/** What the notes of some slots say of a colour in all of them. @param {Note[]} notes @param {number} choice */
export function markOf(notes, choice) {
  if (notes.every(({ out }) => out.includes(choice))) return "out";
  return notes.every(({ sure }) => sure === choice) ? "sure" : "";
}

/** @param {number} choice @param {string} mark */
export function markedName(choice, mark) {
  const colour = nameOf(choice);
  if (mark === "out") return _("{colour}, ruled out", { colour });
  return mark === "sure" ? _("{colour}, certain", { colour }) : colour;
}

/** @param {Moves} moves @param {number} choice */
export function ruleOutEverywhere(moves, choice) {
  const { notes } = moves.entry;
  moves.apply(withNotes, ruleOut(notes, [choice], [...notes.keys()]));
}

/** Its cells are out of the Tab order, since `/out`, `/sure` and `/hold` do the same from the keys. */
export const notesGrid = memoised((/** @type {Moves} */ moves, /** @type {Note[]} */ notes) => {
  const choices = candidates(moves.entry.rules);
  /** @param {Note[]} about @param {number} choice @param {string} place @param {() => void} onclick */
  function cell(about, choice, place, onclick) {
    const mark = markOf(about, choice);
    const label = _("{place}: {colour}", { place, colour: markedName(choice, mark) });
    return button(pegOf(choice), onclick, { class: classes("choice-of-peg", mark), tabindex: -1, "aria-label": label });
  }
  const all = choices.map((choice) => cell(notes, choice, _("All slots"), () => ruleOutEverywhere(moves, choice)));
  const lines = notes.flatMap((note, slot) => {
    const place = _("Slot {slot}", { slot: slot + 1 });
    const pin = button(String(slot + 1), () => moves.apply(withNotes, hold(notes, [slot])), {
      class: "pin",
      tabindex: -1,
      ...labelled(_("Hold slot {slot}", { slot: slot + 1 })),
      "aria-pressed": note.held,
    });
    const cells = choices.map((choice) =>
      cell([note], choice, place, () => moves.apply(withNotes, cycle(notes, choice, slot))),
    );
    return [pin, ...cells];
  });
  const attributes = {
    class: "notes",
    role: "group",
    "aria-label": _("Notes"),
    "--choices": choices.length,
    "--lines": notes.length + 1,
  };
  return make("div", attributes, make("small", "", _("All")), all, lines);
});
