/** What a finished match leads with: the chart of a duel's chances, and a few sentences on how it was decided. */

import { remarkInWords } from "../../game/analysis-words.js";
import { Mode, Outcome } from "../../game/concepts.js";
import { _ } from "../../game/translation.js";
import { namesBySeat } from "../../game/wording.js";
import { ChanceBar } from "../../ui/chance-bar.js";
import { button } from "../../ui/old-controls.js";
import { make, refill, setAttributes } from "../../ui/old-dom.js";
import { Chart } from "./chart.js";
import { placeholderFor } from "./placeholder.js";

/** @import {Analysis, Remark} from "../../game/messages.js" */
/** @import {Replay} from "../replay.js" */

export class Story {
  #replay;
  /** @type {Chart | undefined} */
  #chart;
  #bar = new ChanceBar();
  #figure = make("div", "chart", this.#bar.element);
  #remarks = make("div", { class: "remarks", "aria-live": "polite", tabindex: -1 });
  element = make("section", { class: "card story", "aria-label": _("How it was decided") });

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    this.element.append(this.#figure, this.#remarks);
  }

  update() {
    const { match, analysis, position } = this.#replay;
    const { state } = match;
    const { answer } = analysis;
    const told = analysis.possible && state.result?.outcome !== Outcome.ABORTED;
    setAttributes(this.element, { hidden: !told });
    if (!told || !position) return;
    analysis.askOnce();
    // The chart has its room while it is awaited, so that the boards stay where they are.
    const charted = answer ? answer.chances.length > 1 : state.settings.mode === Mode.DUEL;
    setAttributes(this.#figure, { hidden: !charted });
    if (charted) this.#draw(answer, position.step);
    refill(this.#remarks, answer ? answer.story.map((remark) => this.#sentence(remark)) : placeholderFor(analysis));
  }

  /** @param {Analysis | null} analysis @param {number} step */
  #draw(analysis, step) {
    const names = namesBySeat(this.#replay.match.state);
    const steps = analysis ? stepsOf(analysis) : [];
    const shown = Math.min(step, steps.length - 1);
    this.#bar.update(steps[shown]?.chances ?? null, names);
    if (analysis && !this.#chart) {
      this.#chart = new Chart(steps, names, (picked) => this.#replay.show(picked));
      this.#figure.append(this.#chart.element);
    }
    this.#chart?.mark(shown);
  }

  /** @param {Remark} remark */
  #sentence(remark) {
    const { state } = this.#replay.match;
    const { round, turn, seat } = remark;
    const words = remarkInWords(remark, namesBySeat(state), state.settings.rounds !== null);
    if (!words || !turn) return words && make("p", "", words);
    const showRow = () => {
      this.#replay.jump(round, turn, seat);
      document.querySelector(".row.marked")?.scrollIntoView({ block: "nearest" });
    };
    return make("p", "", button(words, showRow, { title: _("Show this row") }));
  }
}

/** Each turn from none, and then the result if the last of them did not bring it. @param {Analysis} analysis */
function stepsOf({ chances, before_result }) {
  const all = before_result ? [...chances.slice(0, -1), before_result, ...chances.slice(-1)] : chances;
  return all.map((each, step) => ({ chances: each, isResult: step === chances.length }));
}
