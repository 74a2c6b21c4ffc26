/** The player's own rows that are not played yet, as they stand on the board. */

import { tapSlot } from "../../game/entry/edits.js";
import { isCommand } from "../../game/entry/state.js";
import { takeBack } from "../../game/entry/turns.js";
import { EMPTY } from "../../game/entry/typed-pegs.js";
import { colourName } from "../../game/pegs.js";
import { _ } from "../../game/translation.js";
import { button } from "../../ui/controls.js";
import { classes, labelled, make } from "../../ui/dom.js";
import { hole, peg, pegs } from "../../ui/pegs.js";

/** @import {Waiting} from "../../game/entry/state.js" */
/** @import {Moves} from "./moves.js" */

/** @param {number} choice a colour or `EMPTY` */
export const pegOf = (choice) => peg(choice === EMPTY ? null : choice);

/** @param {number} choice a colour or `EMPTY` */
export const nameOf = (choice) => colourName(choice === EMPTY ? null : choice);

/** @param {number | null} choice @param {boolean} covered */
export function slotInWords(choice, covered) {
  if (choice === null) return _("unfilled");
  return covered ? _("covered") : nameOf(choice);
}

/** The slots, and after them what was typed and is no peg. @param {Moves} moves @param {boolean} covered */
export function rowBeingMade(moves, covered) {
  const { entry } = moves;
  const slots = entry.slots.map((choice, slot) => {
    const { sure, held } = entry.notes[slot];
    const face = choice === null ? hole(sure) : covered ? peg(undefined) : pegOf(choice);
    return button(face, () => moves.apply(tapSlot, slot), {
      class: classes("slot flat", slot === entry.cursor && "cursor", held && "held"),
      tabindex: -1,
      "aria-pressed": entry.picked && slot === entry.cursor,
      "aria-label": _("Slot {slot}: {peg}", { slot: slot + 1, peg: slotInWords(choice, covered) }),
    });
  });
  const text = isCommand(entry) ? "" : entry.text;
  const extra = make(
    "span",
    { class: classes("extra", entry.problem && "problem"), translate: "no" },
    covered ? "*".repeat(text.length) : text,
  );
  return [make("span", "slots", slots), make("span", "after", text && extra)];
}

/** @param {Moves} moves @param {Waiting} row @param {boolean} covered */
export function waitingRow(moves, { turn, pegs: row, stage }, covered) {
  const label = turn ? _("Take back row {row}", { row: turn }) : _("Take back the code");
  const back = button([make("span", "", _("waits")), "×"], () => moves.apply(takeBack, turn), {
    class: "take-back",
    tabindex: -1,
    ...labelled(label),
  });
  const sending = make("span", { class: "sending", role: "img", "aria-label": _("Sending…") }, "…");
  return [pegs(covered ? row.map(() => undefined) : row), make("span", "after", stage === "sent" ? sending : back)];
}
