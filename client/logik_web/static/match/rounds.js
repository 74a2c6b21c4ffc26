/** Looking back at the earlier rounds of an alternating match while it runs. */

import { _ } from "../game/translation.js";
import { latestRound } from "../game/view.js";
import { button } from "../ui/old-controls.js";
import { make, refill, setAttributes } from "../ui/old-dom.js";

/** @import {Match} from "../net/match.js" */

export class Rounds {
  /** The round being looked back at, or null to follow the match. @type {number | null} */
  earlier = null;
  #match;
  #changed;
  #label = make("span", { "aria-live": "polite" });
  #previous = button("‹", () => this.#step(-1), { "aria-label": _("Previous round"), title: _("Previous round") });
  #next = button("›", () => this.#step(1), { "aria-label": _("Next round"), title: _("Next round") });
  element = make("div", { class: "rounds", "data-repeatable": true }, this.#previous, this.#label, this.#next);

  /** @param {Match} match @param {() => void} changed */
  constructor(match, changed) {
    this.#match = match;
    this.#changed = changed;
  }

  get #shown() {
    return this.earlier ?? latestRound(this.#match.state);
  }

  update() {
    const { settings, prompt } = this.#match.state;
    if (!prompt) this.earlier = null;
    setAttributes(this.element, { hidden: !settings.rounds || !prompt, "data-earlier": this.earlier !== null });
    setAttributes(this.#previous, { "aria-disabled": this.#shown === 1 });
    setAttributes(this.#next, { "aria-disabled": this.earlier === null });
    refill(this.#label, _("Round {round}", { round: this.#shown }));
  }

  /** @param {number} step */
  #step(step) {
    const round = Math.max(this.#shown + step, 1);
    this.earlier = round < latestRound(this.#match.state) ? round : null;
    this.#changed();
  }
}
