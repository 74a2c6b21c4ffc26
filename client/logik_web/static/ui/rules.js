/** The rules and the keys. */

import { Mode, Scoring } from "../game/concepts.js";
import { score } from "../game/pegs.js";
import { tables } from "../game/tables.js";
import { _, ngettext, translate, translatePhrase } from "../game/translation.js";
import { codeRule, joined, labelOf, modeTitle, scoringRule } from "../game/wording.js";
import { shownWord } from "../game/words.js";
import { here, matchPath, tournamentHere, tournamentPath } from "../net/address.js";
import { link } from "./controls.js";
import { dialog, whileOpen } from "./dialogs.js";
import { make } from "./dom.js";
import { hints, pegs } from "./pegs.js";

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

/**
 * Its address names the invitation or the tournament that it is pressed on, to which the lesson leads back.
 * @param {State} [state] the match on screen
 */
export function learnLink(state) {
  const invitation = state?.players.includes(null) && matchPath(state.match);
  const tournament = tournamentHere() && tournamentPath(tournamentHere());
  return link(joined("/", "#learn", invitation || tournament), "button to-learn", _("Learn"));
}

function keys() {
  const { keys, keyNames, board, functionKeys } = tables.words;
  /** @param {string | undefined} name */
  const cap = (name) => name && make("kbd", { translate: "no" }, name);
  /** @param {(string | undefined)[]} names @param {string} effect */
  const line = (names, effect) => [make("dt", "", names.map(cap)), make("dd", "", translate(effect))];
  const keyLines = Object.entries(keys).flatMap(([key, effect]) => line([labelOf(keyNames, key)], effect));
  const wordLines = Object.entries(board).flatMap(([word, [example, effect]]) => {
    const functionKey = Object.keys(functionKeys).find((key) => functionKeys[key] === word);
    return line([joined(" ", `/${shownWord(word)}`, example), functionKey], effect);
  });
  return make("dl", "keys", keyLines, wordLines);
}

/** @param {State} [state] the match on screen */
export function showRules(state) {
  const modes = Object.values(Mode).filter((mode) => !state || mode === state.settings.mode);
  const { aim, black, white, hintOrder } = tables.rulebook;
  const [exact, near] = [make("span", "hint exact"), make("span", "hint near")];
  const isPlaying = state && state.seat !== null;
  const isProjector = /(^|\/)tv\/?$/.test(here());
  const tapping = _(
    "Colours fill the row from the left, or tap a slot and then a colour. A second tap on the slot removes its peg. Tap a peg of an earlier row to copy it, or the row's number to copy it all.",
  );
  const box = dialog(
    _("Rules"),
    make("p", "", joined(" ", translate(aim), state && codeRule(state.settings.variant))),
    make("p", "", exact, ` ${translate(black)} `, near, ` ${translate(white)} ${translate(hintOrder)}`),
    workedExample(),
    !isPlaying &&
      !isProjector &&
      make("p", "", learnLink(state), " ", make("small", "", _("A guided game of two minutes"))),
    modes.map((mode) => modeRule(mode, state?.settings)),
    make("h3", "", _("Making a row")),
    make("p", "", tapping),
    keys(),
  );
  addEventListener("popstate", () => box.close(), { signal: whileOpen(box) });
}
