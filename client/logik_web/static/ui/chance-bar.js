/** A duel's chances as a bar of three parts. It needs no match, is measured in `em`, and never changes its size. */

import { percentages } from "../game/analysis-words.js";
import { _, N_, translateAround } from "../game/translation.js";
import { percent } from "../game/wording.js";
import { make, refill, setAttributes } from "./old-dom.js";

/** @import {Chances} from "../game/messages.js" */

/** In the order of `percentages`. */
export const PARTS = ["white", "draw", "black"];

/** @param {Chances} chances */
const figuresOf = (chances) => percentages(chances).map((whole) => percent(whole / 100));

/** @param {Chances} chances @param {string[]} names by seat */
export function chancesInWords(chances, [white, black]) {
  const [whiteWins, draw, blackWins] = figuresOf(chances);
  const parameters = { white, black, whiteWins, draw, blackWins };
  return _("{white} wins {whiteWins}, draw {draw}, {black} wins {blackWins}.", parameters);
}

export class ChanceBar {
  #labels = PARTS.map(() => make("span"));
  #parts = PARTS.map((part) => make("span", { "data-part": part }));
  element = make(
    "div",
    { class: "chance-bar", role: "img" },
    make("div", "labels", this.#labels),
    make("div", "parts", this.#parts),
  );

  /** @param {Chances | null} chances null while they are not known @param {string[]} names by seat */
  update(chances, names) {
    const shares = chances ? percentages(chances) : [0, 0, 0];
    const figures = chances ? figuresOf(chances) : ["–", "–", "–"];
    const [white, black] = names.map((name) => translateAround(N_("{name} wins"), { name: make("bdi", "", name) }));
    for (const [index, label] of [white, _("Draw"), black].entries()) {
      refill(this.#labels[index], make("span", "caption", label), " ", make("b", "", figures[index]), " ");
      setAttributes(this.#parts[index], { "--share": shares[index] });
    }
    const spoken = chances ? chancesInWords(chances, names) : _("The chances are not known.");
    setAttributes(this.element, { "aria-label": spoken });
  }
}
