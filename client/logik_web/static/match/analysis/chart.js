/**
 * A duel's chances turn by turn: White's from the top, Black's from the bottom, and the draw hatched between them.
 *
 * It is a slider over the replay's turns. Only the two areas stretch with its width. All else is placed by percentages,
 * so that text and hatching keep their size on any screen.
 */

import { percentages } from "../../game/analysis-words.js";
import { _, number } from "../../game/translation.js";
import { chancesInWords, PARTS } from "../../ui/chance-bar.js";
import { make } from "../../ui/dom.js";

/** The percentage of the height that a label needs. */
const LABEL_ROOM = 16;
/** The percentage of the width that the word for the result needs. */
const RESULT_ROOM = 16;
const MOST_TICKS = 12;
/** The replay hears the other keys of a slider. @type {Record<string, number>} */
const STEPS = { ArrowUp: 1, ArrowDown: -1 };

/**
 * @param {{chances: Chances, isResult: boolean}[]} steps after each number of turns, from none
 * @param {string[]} names by seat @param {number} shown @param {(step: number) => void} pick
 */
export function chart(steps, names, shown, pick) {
  const last = steps.length - 1;
  const spoken = steps.map(({ chances, isResult }, turn) => {
    const parameters = { turn, chances: chancesInWords(chances, names) };
    if (isResult) return _("The result: {chances}", parameters);
    return turn ? _("After turn {turn}: {chances}", parameters) : _("At the start: {chances}", parameters);
  });
  const shares = steps.map(({ chances }) => percentages(chances));
  const marker = make(
    "svg",
    { class: "marker", x: `${(100 * shown) / last}%` },
    make("line", { class: "halo", y2: "100%" }),
    make("line", { y2: "100%" }),
    make("path", { d: "M-6-7H6L0 2Z" }),
  );
  const parts = [...hatching(), areas(shares), ...ticks(last, steps[last].isResult), marker, ...labels(shares, names)];
  const slider = {
    class: "plot",
    role: "slider",
    tabindex: 0,
    "aria-label": _("Chances, turn by turn"),
    "aria-valuemin": 0,
    "aria-valuemax": last,
    "aria-valuenow": shown,
    "aria-valuetext": spoken[shown],
    onclick: (/** @type {MouseEvent & {currentTarget: Element}} */ { clientX, currentTarget }) => {
      const { left, width } = currentTarget.getBoundingClientRect();
      pick(Math.round(((clientX - left) / width) * last));
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      pick(shown + STEPS[event.key]);
    },
  };
  const lines = spoken.map((line) => make("li", "", line));
  return [make("div", slider, make("svg", { "aria-hidden": true }, parts)), make("ol", "unseen", lines)];
}

/** @param {number[][]} shares */
function areas(shares) {
  const across = (/** @type {number} */ turn) => (100 * turn) / (shares.length - 1);
  const white = shares.map(([share], turn) => `${across(turn)},${share}`);
  const black = shares.map(([, , share], turn) => `${across(turn)},${100 - share}`);
  return make(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    make("polygon", { "data-part": "white", points: `0,0 ${white.join(" ")} 100,0` }),
    make("polygon", { "data-part": "black", points: `0,100 ${black.join(" ")} 100,100` }),
  );
}

/** @param {number} last @param {boolean} endsInResult */
function ticks(last, endsInResult) {
  /** @param {number} turn @param {string} label @param {string} style */
  function tick(turn, label, style) {
    const x = `${(100 * turn) / last}%`;
    const line = make("line", { class: "tick", x1: x, x2: x, y2: "100%" });
    return [line, make("text", { class: style, x, y: "100%", dy: "1.2em" }, label)];
  }
  const every = Math.ceil(last / MOST_TICKS);
  const room = endsInResult ? 100 - RESULT_ROOM : 100;
  const turns = [...Array(last + 1).keys()].filter((turn) => turn && turn % every === 0 && 100 * turn <= room * last);
  return [
    ...tick(0, _("Turn"), "turn first"),
    ...turns.flatMap((turn) => tick(turn, number(turn), "turn")),
    ...(endsInResult ? tick(last, _("Result"), "turn last") : []),
  ];
}

/** Each is at the first turn where its area has room for it. @param {number[][]} shares @param {string[]} names */
function labels(shares, names) {
  const last = shares.length - 1;
  const [white, black] = names.map((name) => _("{name} wins", { name }));
  return [white, _("Draw"), black].flatMap((label, index) => {
    const turn = shares.findIndex((each) => each[index] >= LABEL_ROOM);
    if (turn < 0) return [];
    const above = shares[turn].slice(0, index).reduce((sum, share) => sum + share, 0);
    const late = turn > last / 2;
    const place = {
      x: `${(100 * turn) / last}%`,
      y: `${above + shares[turn][index] / 2}%`,
      dx: late ? -8 : 8,
      "text-anchor": late ? "end" : "start",
    };
    return make("text", { class: "label", "data-part": PARTS[index], ...place }, label);
  });
}

/** The draw is all that the two areas leave uncovered. */
function hatching() {
  const tile = { width: 6, height: 6 };
  return [
    make(
      "pattern",
      { id: "hatching", ...tile, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
      make("rect", { class: "ground", ...tile }),
      make("rect", { class: "stripe", ...tile, width: 2 }),
    ),
    make("rect", { width: "100%", height: "100%", fill: "url(#hatching)" }),
  ];
}
