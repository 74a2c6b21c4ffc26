/** A duel's chances as a bar of three parts. It needs no match, is measured in `em`, and never changes its size. */

import { percentages } from "../game/analysis-words.js";
import { _, N_, translateAround } from "../game/translation.js";
import { percent } from "../game/wording.js";
import { make } from "./dom.js";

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

/** @param {Chances | null} chances null while they are not known @param {string[]} names by seat */
export function chanceBar(chances, names) {
  const shares = chances ? percentages(chances) : [0, 0, 0];
  const figures = chances ? figuresOf(chances) : ["–", "–", "–"];
  const [white, black] = names.map((name) =>
    translateAround(N_("{name} wins"), { name: make("bdi", { translate: "no" }, name) }),
  );
  const labels = [white, _("Draw"), black].map((label, index) =>
    make("span", "", make("span", "caption", label), " ", make("b", "", figures[index]), " "),
  );
  const parts = PARTS.map((part, index) => make("span", { "data-part": part, "--share": shares[index] }));
  const spoken = chances ? chancesInWords(chances, names) : _("The chances are not known.");
  const attributes = { class: "chance-bar", role: "img", "aria-label": spoken };
  return make("div", attributes, make("div", "labels", labels), make("div", "parts", parts));
}
