/**
 * What the player acts with: the colours and buttons, or whatever stands in their place, and a line that has the keys.
 */

import { tapColour } from "../game/entry/edits.js";
import { turnOf, warnedRow } from "../game/entry/state.js";
import { approve, takeBack } from "../game/entry/turns.js";
import { EMPTY } from "../game/entry/typed-pegs.js";
import { tables } from "../game/tables.js";
import { _, ngettext } from "../game/translation.js";
import { isolated, joined } from "../game/wording.js";
import { button } from "../ui/controls.js";
import { classes, make, memoised } from "../ui/dom.js";
import { latestUnread } from "./chat/view.js";
import { focusRow } from "./moves/keyboard.js";
import { markedName, markOf, notesGrid, ruleOutEverywhere } from "./moves/notes.js";
import { pegOf, slotInWords } from "./moves/rows.js";
import { stepper } from "./replay-view.js";

/** @import {Waiting} from "../game/entry/state.js" */
/** @import {Moves} from "./moves/moves.js" */
/** @import {Page} from "./page.js" */

/** Whether the device is worked by finger, and so most likely has no keys. */
const TOUCH = matchMedia("(pointer: coarse)");

/** @param {Page} page */
export function dock(page) {
  const { entry } = page.moves;
  const warned = warnedRow(entry);
  const style = { class: "dock", "aria-label": _("Your row") };
  if (page.analysis.possible) {
    return make("section", { class: "dock replay", "aria-label": _("Replay") }, stepper(page), typing(page, ""));
  }
  if (!page.isPlaying) return make("div", "dock bare", typing(page, ""));
  if (entry.card) {
    const onward = make("button", "primary", _("Go on"), make("kbd", { "aria-hidden": true }, _("Esc")));
    const words = make("p", { role: "alert" }, entry.card);
    const card = make("div", { class: "halt", onclick: () => page.press("Escape") }, words, onward);
    return make("section", style, card, typing(page, ""));
  }
  if (warned) return make("section", style, warning(page, warned), typing(page, ""));
  const notes = page.notesAreOpen && notesGrid(page.moves, entry.notes);
  return make("section", style, notes, palette(page.moves), buttons(page), spoken(page), typing(page, nextStep(page)));
}

/** It comes last, so that the chat is next in the Tab order. @param {Page} page @param {string} advice */
function typing(page, advice) {
  const { chat } = page;
  const { text, problem } = page.typed;
  const said = advice && latestUnread(chat);
  const whenCreated = () => document.activeElement?.closest("input, dialog") || focusRow();
  return make(
    "div",
    { class: "typing", role: "application", tabindex: 0, "aria-label": _("Keys for the board"), whenCreated },
    text && make("p", { class: "typed", translate: "no" }, make("bdi", "", text)),
    make(
      "p",
      "advice",
      make("span", { class: "problem", role: "status" }, problem),
      !problem && !text && (said ? make("span", "said", said) : advice),
    ),
  );
}

/** @param {Page} page */
function nextStep({ match, moves: { entry }, chat, notesAreOpen }) {
  const turn = turnOf(entry);
  const codes = match.codesLeft.get(match.state.seat ?? -1);
  if (chat.hasKeys && !TOUCH.matches) return _("You are typing in the chat. Press Esc or click here to make your row.");
  if (notesAreOpen) return _("Pick a colour once to rule it out, and twice if it is certain. A number holds that peg.");
  if (entry.waiting.some(({ stage }) => stage !== "sent")) return _("A row waits its turn. Esc or × takes it back.");
  if (turn === null) return "";
  if (turn && codes !== undefined) return ngettext("Coach: {count} code left", "Coach: {count} codes left", codes);
  if (turn !== entry.place.due) return _("While you wait, you can enter your next guess.");
  if (entry.touched && !entry.slots.includes(null)) return _("Lock it in, or pick a slot to change.");
  return TOUCH.matches ? _("Tap colours to fill the row from the left.") : _("Click colours, or type their digits.");
}

/** Each colour wears what the notes say of it for the cursor's slot. @param {Moves} moves */
function palette(moves) {
  const { rules, notes, cursor } = moves.entry;
  const turn = turnOf(moves.entry);
  const choices = [...Array(rules.colours).keys(), ...(rules.empty === "never" ? [] : [EMPTY])];
  const about = notes[cursor] ? [notes[cursor]] : notes;
  const colours = choices.map((choice) => {
    const disabled = turn === null || (choice === EMPTY && turn === 0 && rules.empty !== "peg");
    return colourButton(moves, choice, markOf(about, choice), disabled);
  });
  return make("div", { class: "palette", "--choices": choices.length }, colours);
}

/** @type {(moves: Moves, choice: number, mark: string, disabled: boolean) => import("../ui/dom.js").Described} */
const colourButton = memoised((moves, choice, mark, disabled) =>
  button([pegOf(choice), make("kbd", "", tables.colours[choice]?.key ?? "-")], () => moves.apply(tapColour, choice), {
    class: classes("choice-of-peg", mark),
    disabled,
    "aria-label": markedName(choice, mark),
    oncontextmenu: (event) => {
      event.preventDefault();
      if (choice !== EMPTY) ruleOutEverywhere(moves, choice);
    },
  }),
);

/** @param {Page} page */
function buttons(page) {
  const { moves, match } = page;
  const turn = turnOf(moves.entry);
  const disabled = turn === null;
  const fill =
    match.state.coached && turn !== 0
      ? button(_("Suggest"), () => page.obey("suggest"), { disabled })
      : button(_("Random"), () => page.obey("random"), { disabled, title: "F4" });
  return make(
    "div",
    "buttons tools",
    button(_("Erase"), () => page.press("Backspace"), { class: "erase", disabled, title: _("Backspace") }),
    fill,
    button(_("Notes"), () => page.obey("notes"), { title: "F2", "aria-pressed": page.notesAreOpen }),
    button(turn === 0 ? _("Set code") : _("Guess"), () => page.play(), {
      key: "play",
      class: "primary",
      disabled,
      title: _("Enter"),
    }),
  );
}

/**
 * What plays the row stands where no control did, and the safe way where Guess was.
 * @param {Page} page @param {Waiting} row
 */
function warning({ moves }, { turn, warning }) {
  return make(
    "div",
    "halt warned",
    button([_("Play anyway"), make("kbd", { "aria-hidden": true }, "F8")], () => moves.apply(approve), {
      class: "anyway",
    }),
    make("p", { role: "alert" }, isolated(warning)),
    button([_("Change the row"), make("kbd", { "aria-hidden": true }, _("Esc"))], () => moves.apply(takeBack, turn), {
      class: "primary",
    }),
  );
}

/** @param {Page} page */
function spoken({ moves: { entry }, codeIsHidden }) {
  const covered = codeIsHidden && turnOf(entry) === 0;
  const filled = entry.slots.filter((choice) => choice !== null).map((choice) => slotInWords(choice, covered));
  const place = entry.picked && _("slot {slot}", { slot: entry.cursor + 1 });
  return make("p", { class: "unseen", "aria-live": "polite" }, joined("; ", filled.join(", "), place));
}
