/** The score of an alternating match, and the way to look back at its earlier rounds. */

import { Scoring } from "../game/concepts.js";
import { playedOut, standing } from "../game/judge.js";
import { _ } from "../game/translation.js";
import { nameInSeat, scoringRule } from "../game/wording.js";
import { button } from "../ui/controls.js";
import { classes, labelled, make } from "../ui/dom.js";

/** @import {Child} from "../ui/dom.js" */
/** @import {Page} from "./page.js" */

/** @param {State} state @param {Child} [beside] */
export function scoreLine(state, beside) {
  if (state.settings.rounds === null || state.players.includes(null)) return null;
  const isBest = state.settings.scoring === Scoring.BEST;
  const label = isBest ? _("Score, best round first. Lowest wins.") : _("Total score. Lowest wins.");
  const seats = [0, 1].map((seat) => {
    const name = make("bdi", { translate: "no" }, nameInSeat(state, seat));
    return make("span", "", name, " ", make("b", "", runningScore(state, seat)), " ");
  });
  const score = make("p", { class: "score", title: scoringRule(state.settings) }, seats, make("small", "", label));
  return make("div", "score-line", score, beside);
}

/** A seat's score so far: `3, 5` with the best round first, or the total. @param {State} state @param {number} seat */
function runningScore({ settings, boards }, seat) {
  const played = boards.filter((board) => board.breaker === seat && playedOut(settings, board));
  return played.length > 0 ? standing(settings, played, seat).join(", ") : "–";
}

/** @param {Page} page */
export function roundStepper(page) {
  const { state } = page.match;
  if (!state.prompt) return null;
  const round = page.shown.round ?? state.prompt.round;
  /** @param {string} sign @param {string} label @param {number} to @param {boolean} isLast */
  const toRound = (sign, label, to, isLast) =>
    button(sign, () => page.lookBack(to), { ...labelled(label), "aria-disabled": isLast });
  return make(
    "div",
    classes("rounds", round < state.prompt.round && "earlier"),
    toRound("‹", _("Previous round"), Math.max(round - 1, 1), round === 1),
    make("span", { "aria-live": "polite" }, _("Round {round}", { round })),
    toRound("›", _("Next round"), round + 1, page.earlierRound === null),
  );
}
