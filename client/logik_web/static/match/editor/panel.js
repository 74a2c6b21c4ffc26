/** The editor on the page: the row's slots, the palette, the buttons, and a line of advice. */

import { colourName } from "../../game/pegs.js";
import { tables } from "../../game/tables.js";
import { _ } from "../../game/translation.js";
import { joined } from "../../game/wording.js";
import { button } from "../../ui/old-controls.js";
import { classes, make, refill, setAttributes } from "../../ui/old-dom.js";
import { peg } from "../../ui/pegs.js";
import { coachLine } from "./coach-line.js";

/** @import {Match} from "../../net/match.js" */
/** @import {Editor} from "./editor.js" */

/** Whether the device is worked by finger, and so most likely has no keys. */
const TOUCH = matchMedia("(pointer: coarse)");

/** A slot that is empty on purpose, unlike the hole of one that is unfilled. */
const chosenEmpty = () => make("span", { class: "peg hole chosen", "aria-hidden": true });

export class EditorPanel {
  #match;
  #editor;
  #slots;
  #palette;
  #empty;
  #tools;
  #coach;
  #submit = button("", () => this.#editor.play(), { class: "primary", title: _("Enter") });
  #cross = button(_("Cross off"), () => this.#editor.toggleCrossing(), { title: "X" });
  #advice = make("p", { class: "advice", "aria-live": "polite" });
  #spoken = make("p", { class: "unseen", "aria-live": "polite" });
  element = make("section", { class: "dock editor", "aria-label": _("Your row"), tabindex: -1 });

  /** @param {Match} match @param {Editor} editor */
  constructor(match, editor) {
    this.#match = match;
    this.#editor = editor;
    editor.onuse = () => this.#focus();
    this.#coach = coachLine(match, editor);
    const { rules } = match.state;
    this.#slots = Array.from({ length: rules.pegs }, (_unused, slot) =>
      button("", (event) => editor.clickSlot(slot, event)),
    );
    this.#palette = tables.colours.slice(0, rules.colours).map(({ key }, colour) =>
      button([peg(colour), make("kbd", "", key)], () => editor.clickColour(colour), {
        oncontextmenu: (event) => {
          event.preventDefault();
          editor.crossOff(colour);
        },
      }),
    );
    this.#tools = [
      button(_("Erase"), () => editor.edit((draft) => draft.backspace()), {
        title: _("Backspace"),
        "data-repeatable": true,
      }),
      button(_("Random"), () => editor.fillAtRandom(), {
        title: "R",
        "data-repeatable": true,
      }),
    ];
    const face = [chosenEmpty(), make("small", "", _("empty"))];
    this.#empty = button(face, () => editor.edit((draft) => draft.type(null)), {
      class: "empty",
      title: "-",
      hidden: rules.empty === "never",
    });
    // A click leaves the focus on the editor itself, where Enter submits and does not press that button again.
    setAttributes(this.element, {
      "--pegs": rules.pegs,
      "--colours": rules.colours + Number(!this.#empty.hidden),
      onclick: (event) => event.detail && this.#focus(),
    });
    this.element.append(
      this.#coach.element,
      make("div", { class: "slots", "data-repeatable": true }, this.#slots),
      make("div", { class: "palette", "data-repeatable": true }, this.#palette, this.#empty),
      make("div", "buttons", this.#tools, this.#cross, this.#submit),
      this.#advice,
      this.#spoken,
    );
  }

  /** @param {boolean} hidden whether the player's own code is to be covered */
  update(hidden) {
    const { active, ready, crossing, draft, move, allowsGaps } = this.#editor;
    setAttributes(this.element, { hidden: !active });
    if (!active) return;
    this.#coach.update();
    const turn = (move ?? this.#match.state.prompt)?.turn;
    const { pegs, slot: picked, held } = draft;
    const disabled = !move;
    const covered = hidden && turn === 0;
    const said = pegs.map((colour) => (covered && colour !== null ? _("covered") : colourName(colour)));
    for (const [slot, each] of this.#slots.entries()) {
      setAttributes(each, {
        disabled,
        "aria-pressed": !disabled && slot === picked,
        "aria-label": _("Slot {slot}: {peg}", { slot: slot + 1, peg: said[slot] }),
      });
      const chosen = !draft.unfilled.includes(slot);
      if (chosen && covered) refill(each, peg(undefined));
      else refill(each, draft.empties.has(slot) ? chosenEmpty() : peg(pegs[slot]));
    }
    for (const [colour, each] of this.#palette.entries()) {
      const crossed = this.#editor.crossed.has(colour);
      const label = crossed ? _("{colour}, crossed off", { colour: colourName(colour) }) : colourName(colour);
      setAttributes(each, {
        class: classes(crossed && "crossed"),
        "aria-pressed": colour === held,
        "aria-label": label,
      });
    }
    for (const each of this.#tools) setAttributes(each, { disabled });
    setAttributes(this.#empty, { disabled: disabled || !allowsGaps });
    setAttributes(this.#submit, { disabled: !ready });
    setAttributes(this.#cross, { "aria-pressed": crossing });
    const verb = turn ? _("Guess") : _("Set code");
    refill(this.#submit, this.#editor.coach.warning.text ? _("Play anyway") : verb);
    const place = picked !== null && _("slot {slot}", { slot: picked + 1 });
    refill(this.#spoken, move && joined("; ", said.join(", "), place));
  }

  /** @param {boolean} chatting whether the chat has the keys */
  advise(chatting) {
    // A question that is out of sight must not count as asked.
    if (chatting) this.#editor.dismiss();
    const problem = chatting ? "" : this.#problem();
    setAttributes(this.#advice, { class: classes("advice", problem && "problem") });
    const isNew = refill(this.#advice, problem || this.#nextStep(chatting));
    if (isNew && this.#editor.question) this.#advice.scrollIntoView({ block: "nearest" });
  }

  #problem() {
    const { problem, question, draft } = this.#editor;
    if (!question) return problem || draft.doubt;
    const again = TOUCH.matches ? _("Tap again to play the row as it is.") : _("Enter again plays the row as it is.");
    return joined(" ", question, again);
  }

  /** @param {boolean} chatting */
  #nextStep(chatting) {
    const { crossing, ready, draft, move } = this.#editor;
    if (crossing) return _("Pick the colours to cross off, or to bring back.");
    if (!move) return "";
    if (chatting && !TOUCH.matches) return _("You are typing in the chat. Press Esc or click here to make your row.");
    if (this.#editor.coach.warning.text) return _("Change the row, or play it anyway.");
    if (draft.held !== null) return _("Now pick a slot for {colour}.", { colour: colourName(draft.held) });
    if (!ready) return _("While you wait, you can draft your next guess.");
    if (draft.slot !== null) return _("Pick a colour for slot {slot}.", { slot: draft.slot + 1 });
    if (draft.unfilled.length === 0) return _("Lock it in, or pick a slot to change.");
    return TOUCH.matches ? _("Tap colours to fill the row from the left.") : _("Click colours, or type their digits.");
  }

  #focus() {
    this.element.focus({ preventScroll: true });
  }
}
