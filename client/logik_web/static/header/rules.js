/** The rules and the keys. */

import { Mode, Scoring } from "../game/concepts.js";
import { score } from "../game/pegs.js";
import { tables } from "../game/tables.js";
import { _, N_, ngettext, pgettext, translate } from "../game/translation.js";
import { codeRule, joined, labelOf, SCORINGS, scoringRule } from "../game/wording.js";
import { dialog } from "../ui/dialogs.js";
import { make } from "../ui/dom.js";
import { hints, pegs } from "../ui/pegs.js";

/** @import {State, Terms} from "../game/messages.js" */

/** @type {Record<string, string>} */
const MODE_HEADINGS = { [Mode.DUEL]: N_("Duel."), [Mode.SOLO]: N_("Solo."), [Mode.ALTERNATING]: N_("Alternating.") };
const KEY_NAMES = { Enter: N_("Enter"), Backspace: N_("Backspace"), Space: N_("Space"), Esc: N_("Esc") };
const KEYS = [
  ["1 … 9 0", N_("Place a colour")],
  ["Enter", N_("Lock the row in")],
  ["← →", N_("Pick a slot; step through a replay")],
  ["Backspace", N_("Remove a peg")],
  ["Space", N_("Leave a slot empty")],
  ["Esc", N_("Clear the row")],
  ["↑ ↓", N_("Copy an earlier row")],
  ["C", N_("Copy one peg of the last row")],
  ["R", N_("Fill an empty row at random")],
  ["X", N_("Then a digit: cross a colour off")],
  ["H", N_("Hide or show your code")],
  ["T", N_("Chat, until Esc")],
];
const CODE = [0, 1, 2, 3];
const GUESS = [0, 2, 4, 3];

/** With no match on screen it explains every scoring, on the first variant's board. @param {Terms} [settings] */
function scoringRules(settings) {
  if (settings) return [scoringRule(settings)];
  const { rows } = Object.values(tables.variants)[0].rules;
  return Object.values(Scoring).flatMap((scoring) => [
    ngettext("Scored by {scoring}, with {count} row:", "Scored by {scoring}, with {count} rows:", rows, {
      scoring: labelOf(SCORINGS, scoring),
    }),
    scoringRule({ scoring, rows }),
  ]);
}

/** @param {string} mode @param {Terms} [settings] */
function modeRule(mode, settings) {
  const scorings = mode === Mode.ALTERNATING ? scoringRules(settings) : [];
  const rule = joined(" ", translate(tables.rulebook.modes[mode]), ...scorings);
  return make("p", "", make("b", "", translate(MODE_HEADINGS[mode])), " ", rule);
}

/** @param {State} [state] the match on screen */
export function showRules(state) {
  const modes = Object.values(Mode).filter((mode) => !state || mode === state.settings.mode);
  const { aim, black, white, hintOrder } = tables.rulebook;
  dialog(
    _("Rules"),
    make(
      "p",
      { tabindex: -1, autofocus: true },
      joined(" ", translate(aim), state && codeRule(state.settings.variant)),
    ),
    modes.map((mode) => modeRule(mode, state?.settings)),
    make(
      "p",
      "",
      make("span", "hint exact"),
      ` ${translate(black)} `,
      make("span", "hint near"),
      ` ${translate(white)} ${translate(hintOrder)}`,
    ),
    make(
      "div",
      "example",
      make("span", "quiet", _("Code")),
      pegs(CODE),
      make("span"),
      make("span", "quiet", pgettext("noun", "Guess")),
      pegs(GUESS),
      hints(score(CODE, GUESS), CODE.length),
    ),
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
