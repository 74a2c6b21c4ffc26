/** The rules and the keys. */

import { Mode, Scoring } from "../game/concepts.js";
import { score } from "../game/pegs.js";
import { tables } from "../game/tables.js";
import { _, N_, ngettext, translate, translatePhrase } from "../game/translation.js";
import { codeRule, joined, labelOf, modeTitle, scoringRule } from "../game/wording.js";
import { root } from "../net/address.js";
import { dialog } from "./dialogs.js";
import { make } from "./dom.js";
import { hints, pegs } from "./pegs.js";

/** @import {State, Terms} from "../game/messages.js" */

const KEY_NAMES = { Enter: N_("Enter"), Backspace: N_("Backspace"), Esc: N_("Esc") };
const KEYS = [
  ["1 … 9 0", N_("Place a colour")],
  ["A … Z", N_("Type a whole row as markers or names, then Enter")],
  ["Enter", N_("Lock the row in")],
  ["← →", N_("Pick a slot; step through a replay")],
  ["Backspace", N_("Remove a peg")],
  ["- .", N_("Leave a slot empty")],
  ["Esc", N_("Clear the row")],
  ["↑ ↓", N_("Copy an earlier row")],
  ["C", N_("Copy one peg of the last row")],
  ["R", N_("Fill an empty row at random")],
  ["S", N_("With a coach: suggest a guess")],
  ["X", N_("Then a digit: cross a colour off")],
  ["H", N_("Hide or show your code")],
  ["T", N_("Chat, until Esc")],
];

/** With no match on screen it explains every scoring, on the first variant's board. @param {Terms} [settings] */
function scoringRules(settings) {
  if (settings) return [scoringRule(settings)];
  const { rows } = Object.values(tables.variants)[0].rules;
  return Object.values(Scoring).flatMap((scoring) => [
    ngettext("Scored by {scoring}, with {count} row:", "Scored by {scoring}, with {count} rows:", rows, {
      scoring: labelOf(tables.titles.scorings, scoring),
    }),
    scoringRule({ scoring, rows }),
  ]);
}

/** @param {string} mode @param {Terms} [settings] */
function modeRule(mode, settings) {
  const scorings = mode === Mode.ALTERNATING ? scoringRules(settings) : [];
  const rule = joined(" ", translate(tables.rulebook.modes[mode]), ...scorings);
  return make("div", "", make("h3", "", modeTitle(mode)), make("p", "", rule));
}

function workedExample() {
  const { code, guesses } = tables.lesson.example;
  const lines = guesses.map(({ guess, reason }) =>
    make("li", "", pegs(guess), hints(score(code, guess), code.length), make("small", "", translatePhrase(reason))),
  );
  return make("ol", "example", make("li", "", pegs(code), make("b", "", _("Code"))), lines);
}

/** It opens a new tab, so that an invitation stays where it is. */
export function learnLink() {
  return make("a", { class: "button to-learn", href: new URL("#learn", root).href, target: "_blank" }, _("Learn"));
}

/** @param {State} [state] the match on screen */
export function showRules(state) {
  const modes = Object.values(Mode).filter((mode) => !state || mode === state.settings.mode);
  const { aim, black, white, hintOrder } = tables.rulebook;
  const isPlaying = state && state.seat !== null;
  dialog(
    _("Rules"),
    make(
      "p",
      { tabindex: -1, autofocus: true },
      joined(" ", translate(aim), state && codeRule(state.settings.variant)),
    ),
    make(
      "p",
      "",
      make("span", "hint exact"),
      ` ${translate(black)} `,
      make("span", "hint near"),
      ` ${translate(white)} ${translate(hintOrder)}`,
    ),
    workedExample(),
    !isPlaying && make("p", "", learnLink(), " ", make("small", "", _("A guided game of two minutes"))),
    modes.map((mode) => modeRule(mode, state?.settings)),
    make("h3", "", _("Making a row")),
    make(
      "p",
      "",
      _(
        "Colours fill the row from the left, or from the slot that you pick. Double-click a peg to remove it. Click a peg of an earlier row to copy its colour, or the row's number to copy it all.",
      ),
    ),
    make(
      "dl",
      "keys",
      KEYS.flatMap(([key, effect]) => [
        make("dt", "", make("kbd", "", labelOf(KEY_NAMES, key))),
        make("dd", "", translate(effect)),
      ]),
    ),
  );
}
