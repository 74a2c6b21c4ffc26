/**
 * A duel's chances turn by turn: White's from the top, Black's from the bottom, and the draw hatched between them.
 *
 * It is a slider over the replay's turns. Only the two areas stretch with its width. All else is placed by percentages,
 * so that text and hatching keep their size on any screen.
 */

import { percentages } from "../../game/analysis-words.js";
import { _, number } from "../../game/translation.js";
import { chancesInWords, PARTS } from "../../ui/chance-bar.js";
import { fill, make, makeSvg, setAttributes } from "../../ui/old-dom.js";

/** @import {Chances} from "../../game/messages.js" */

/** The percentage of the height that a label needs. */
const LABEL_ROOM = 16;
/** The percentage of the width that the word for the result needs. */
const RESULT_ROOM = 16;
const MOST_TICKS = 12;
/** The replay hears the other keys of a slider. @type {Record<string, number>} */
const STEPS = { ArrowUp: 1, ArrowDown: -1 };

export class Chart {
  #spoken;
  #last;
  #turn = 0;
  #marker = makeSvg(
    "svg",
    { class: "marker" },
    makeSvg("line", { class: "halo", y2: "100%" }),
    makeSvg("line", { y2: "100%" }),
    makeSvg("path", { d: "M-6-7H6L0 2Z" }),
  );
  #plot = makeSvg("svg", { "aria-hidden": true });
  #slider = make("div", { class: "plot", role: "slider", tabindex: 0, "data-repeatable": true }, this.#plot);
  element = make("div", "", this.#slider);

  /**
   * @param {{chances: Chances, isResult: boolean}[]} steps after each number of turns, from none
   * @param {string[]} names by seat
   * @param {(turn: number) => void} pick
   */
  constructor(steps, names, pick) {
    this.#last = steps.length - 1;
    this.#spoken = steps.map(({ chances, isResult }, turn) => {
      const parameters = { turn, chances: chancesInWords(chances, names) };
      if (isResult) return _("The result: {chances}", parameters);
      return turn ? _("After turn {turn}: {chances}", parameters) : _("At the start: {chances}", parameters);
    });
    const shares = steps.map(({ chances }) => percentages(chances));
    fill(
      this.#plot,
      hatching(),
      this.#areas(shares),
      this.#ticks(steps[this.#last].isResult),
      this.#marker,
      this.#labels(shares, names),
    );
    /** @param {number} turn */
    const pickNearest = (turn) => pick(Math.min(Math.max(Math.round(turn), 0), this.#last));
    setAttributes(this.#slider, {
      "aria-label": _("Chances, turn by turn"),
      "aria-valuemin": 0,
      "aria-valuemax": this.#last,
      onclick: ({ clientX }) => {
        const { left, width } = this.#plot.getBoundingClientRect();
        pickNearest(((clientX - left) / width) * this.#last);
      },
      onkeydown: (event) => {
        if (!(event.key in STEPS)) return;
        event.preventDefault();
        pickNearest(this.#turn + STEPS[event.key]);
      },
    });
    const lines = this.#spoken.map((line) => make("li", "", line));
    this.element.append(make("ol", "unseen", lines));
  }

  /** @param {number} turn */
  mark(turn) {
    this.#turn = turn;
    setAttributes(this.#marker, { x: `${this.#across(turn)}%` });
    setAttributes(this.#slider, { "aria-valuenow": turn, "aria-valuetext": this.#spoken[turn] });
  }

  /** @param {number} turn */
  #across(turn) {
    return (100 * turn) / this.#last;
  }

  /** @param {number[][]} shares */
  #areas(shares) {
    const white = shares.map(([share], turn) => `${this.#across(turn)},${share}`);
    const black = shares.map(([, , share], turn) => `${this.#across(turn)},${100 - share}`);
    return makeSvg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      makeSvg("polygon", { "data-part": "white", points: `0,0 ${white.join(" ")} 100,0` }),
      makeSvg("polygon", { "data-part": "black", points: `0,100 ${black.join(" ")} 100,100` }),
    );
  }

  /** @param {boolean} endsInResult */
  #ticks(endsInResult) {
    const every = Math.ceil(this.#last / MOST_TICKS);
    const room = endsInResult ? 100 - RESULT_ROOM : 100;
    const turns = [...this.#spoken.keys()].filter((turn) => turn && turn % every === 0 && this.#across(turn) <= room);
    return [
      this.#tick(0, _("Turn"), "turn first"),
      turns.map((turn) => this.#tick(turn, number(turn), "turn")),
      endsInResult ? this.#tick(this.#last, _("Result"), "turn last") : [],
    ].flat(2);
  }

  /** @param {number} turn @param {string} label @param {string} classes */
  #tick(turn, label, classes) {
    const x = `${this.#across(turn)}%`;
    return [
      makeSvg("line", { class: "tick", x1: x, x2: x, y2: "100%" }),
      makeSvg("text", { class: classes, x, y: "100%", dy: "1.2em" }, label),
    ];
  }

  /** Each is at the first turn where its area has room for it. @param {number[][]} shares @param {string[]} names */
  #labels(shares, names) {
    const [white, black] = names.map((name) => _("{name} wins", { name }));
    return [white, _("Draw"), black].flatMap((label, index) => {
      const turn = shares.findIndex((each) => each[index] >= LABEL_ROOM);
      if (turn < 0) return [];
      const above = shares[turn].slice(0, index).reduce((sum, share) => sum + share, 0);
      const late = turn > this.#last / 2;
      const place = {
        x: `${this.#across(turn)}%`,
        y: `${above + shares[turn][index] / 2}%`,
        dx: late ? -8 : 8,
        "text-anchor": late ? "end" : "start",
      };
      return makeSvg("text", { class: "label", "data-part": PARTS[index], ...place }, label);
    });
  }
}

/** The draw is all that the two areas leave uncovered. */
function hatching() {
  const tile = { width: 6, height: 6 };
  return [
    makeSvg(
      "pattern",
      { id: "hatching", ...tile, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
      makeSvg("rect", { class: "ground", ...tile }),
      makeSvg("rect", { class: "stripe", ...tile, width: 2 }),
    ),
    makeSvg("rect", { width: "100%", height: "100%", fill: "url(#hatching)" }),
  ];
}
