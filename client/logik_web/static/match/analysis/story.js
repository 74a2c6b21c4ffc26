/** What a finished match leads with: the chart of a duel's chances, and a few sentences on how it was decided. */

import { remarkInWords } from "../../game/analysis-words.js";
import { Mode, Outcome } from "../../game/concepts.js";
import { _ } from "../../game/translation.js";
import { namesBySeat } from "../../game/wording.js";
import { chanceBar } from "../../ui/chance-bar.js";
import { button, reveal } from "../../ui/controls.js";
import { make } from "../../ui/dom.js";
import { chart } from "./chart.js";
import { isMistake } from "./mistakes.js";
import { placeholderFor } from "./placeholder.js";
import { retryButton } from "./retry.js";

/** @import {Page} from "../page.js" */

/** @param {Page} page */
export function story(page) {
  const { match, analysis } = page;
  const { answer } = analysis;
  if (!analysis.possible || match.state.result?.outcome === Outcome.ABORTED) return null;
  // The chart has its room while it is awaited, so that what is below it stays where it is.
  const isCharted = answer ? answer.chances.length > 1 : match.state.settings.mode === Mode.DUEL;
  const remarks = answer ? analysis.story.map((remark) => sentence(page, remark)) : placeholderFor(analysis);
  return make(
    "section",
    { class: "card story", "aria-label": _("How it was decided") },
    isCharted && figure(page),
    make("div", { class: "remarks", "aria-live": "polite", tabindex: -1 }, remarks),
  );
}

/** @param {Page} page */
function figure({ match, analysis: { answer }, replay }) {
  const names = namesBySeat(match.state);
  const steps = answer ? stepsOf(answer) : [];
  const shown = Math.min(replay.position.step, steps.length - 1);
  const plotted = answer && chart(steps, names, shown, (picked) => replay.show(picked));
  return make("div", "chart", chanceBar(steps[shown]?.chances ?? null, names), plotted);
}

/** @param {Page} page @param {Remark} remark */
function sentence({ match, replay }, remark) {
  const { state } = match;
  const { round, turn, seat } = remark;
  const words = remarkInWords(remark, namesBySeat(state), state.settings.rounds !== null);
  if (!words || !turn) return words && make("p", "", words);
  function showRow() {
    replay.jump(round, turn, seat);
    requestAnimationFrame(() => document.querySelectorAll(".row.marked").forEach(reveal));
  }
  const again = isMistake(remark) && retryButton(match, remark);
  return make(
    "div",
    "remark",
    make("p", "", button(words, showRow, { class: "flat", title: _("Show this row") })),
    again,
  );
}

/** Each turn from none, and then the result if the last of them did not bring it. @param {Analysis} analysis */
function stepsOf({ chances, before_result }) {
  const all = before_result ? [...chances.slice(0, -1), before_result, ...chances.slice(-1)] : chances;
  return all.map((each, step) => ({ chances: each, isResult: step === chances.length }));
}
