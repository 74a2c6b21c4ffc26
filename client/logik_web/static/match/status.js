/** What a match is waiting for or how it ended, each side's chances, and the audit's findings. */

import { Mode, Outcome } from "../game/concepts.js";
import { endingInWords } from "../game/endings.js";
import { _ } from "../game/translation.js";
import { changedRating, joined, nameInSeat, namesBySeat, othersIn, rating, withInvited } from "../game/wording.js";
import { chanceBar } from "../ui/chance-bar.js";
import { classes, make } from "../ui/dom.js";
import { challengeInWords } from "./challenge.js";

/** @import {Match} from "../net/match.js" */

const CONFETTI = 24;
const BRIGHT_COLOURS = 6;

/** @param {Match} match */
export function statusLine(match) {
  const { state, due, snapshot } = match;
  const [headline, detail] = words(match);
  const mood = due ? "due" : moodOfResult(state);
  const hasJustEnded = state.result && !snapshot.result;
  return make(
    "div",
    { class: classes("status", state.result && "over", hasJustEnded && "fresh"), role: "status", "data-mood": mood },
    make("strong", "", headline),
    " ",
    make("span", "detail", detail),
    hasJustEnded && mood === "won" && confetti(),
  );
}

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_unused, index) =>
    make("span", {
      "data-colour": index % BRIGHT_COLOURS,
      "--aim": (2 * index) / (CONFETTI - 1) - 1,
      "--strength": Math.abs(Math.sin(index * index)),
    }),
  );
  return make("div", { class: "confetti", "aria-hidden": true }, pieces);
}

/** @param {Match} match */
export function faults(match) {
  const found = [...match.faults].map((fault) => make("li", "", fault));
  const title = make("strong", "", _("The server's account of this match is false:"));
  return found.length > 0 && make("div", { class: "faults", role: "alert", tabindex: 0 }, title, make("ul", "", found));
}

/** A duel's spectators have this bar from the start, and it ends on the result. @param {Match} match */
export function liveChances({ state, chances }) {
  const isWatched = state.settings.mode === Mode.DUEL && state.seat === null && !state.players.includes(null);
  return isWatched && chanceBar(state.result ? settled(state.result) : chances, namesBySeat(state));
}

/** @param {Result} result @returns {Chances | null} */
function settled({ outcome, winner }) {
  if (outcome === Outcome.ABORTED) return null;
  return { wins: [Number(winner === 0), Number(winner === 1)], draw: Number(winner === null), exact: true };
}

/** The headline, and its detail. @param {Match} match */
function words(match) {
  const { state, faults } = match;
  if (state.result) {
    const verified = !faults.size && state.boards.length && joined(" ", "✓", _("Every code and hint was verified."));
    return [ending(match, state.result), [ratingChanges(state, state.result), " ", verified || ""]];
  }
  if (state.invited) return [challengeInWords(match, state.invited), ""];
  if (!state.prompt) {
    const name = nameInSeat(state, 0);
    return [state.seat === null ? _("{name} invites you to a match.", { name }) : _("Waiting for an opponent."), ""];
  }
  const { round, turn } = state.prompt;
  const place = [
    state.settings.rounds && _("Round {round} of {rounds}", { round, rounds: state.settings.rounds }),
    turn && _("Turn {turn} of {turns}", { turn, turns: state.rules.rows }),
  ];
  return [awaited(match, state.prompt), place.flatMap((part) => (part ? [make("span", "", part), " "] : []))];
}

/** @param {Match} match @param {Prompt} prompt */
function awaited({ state, due }, { turn, seats }) {
  if (due) return turn ? _("Your move: make a guess.") : _("Your move: set your secret code.");
  const names = othersIn(state, seats);
  const isLocked = state.seat !== null && (state.settings.mode === Mode.DUEL || !names);
  const locked = turn ? _("Your guess is locked in.") : _("Your code is locked in.");
  const waiting = turn
    ? _("Waiting for {names} to guess.", { names })
    : _("Waiting for {names} to set a code.", { names });
  return joined(" ", isLocked && locked, names && waiting);
}

/**
 * A challenged player has no seat, but the one that was kept for them is their side.
 * @param {Match} match @param {Result} result
 */
function ending({ state, client }, result) {
  const isChallenged = state.invited && state.invited.id === client.player?.id;
  const seat = isChallenged ? state.players.indexOf(null) : state.seat;
  return endingInWords({ ...state, seat }, result, namesBySeat(withInvited(state)));
}

/** @param {State} state @param {Result} result */
function ratingChanges(state, { ratings, ladder }) {
  if (ladder) {
    const after = rating({ value: ladder.after, provisional: ladder.provisional });
    return make("b", "ladder", _("Ladder rating: {before} → {after}", { before: String(ladder.before), after }));
  }
  if (ratings.some(({ repeated }) => repeated)) {
    return _("No rating moved: these two have played each other too often of late.");
  }
  const changes = ratings.map((each) => `${nameInSeat(state, each.seat)} ${changedRating(each)}`);
  return changes.length > 0 ? _("Ratings: {ratings}.", { ratings: changes.join(", ") }) : "";
}

/** It is null until there is a result, and for a match that was aborted. @param {State} state */
function moodOfResult({ result, seat }) {
  if (!result || result.outcome === Outcome.ABORTED) return null;
  if (seat === null || result.outcome === Outcome.DRAW) return "over";
  return result.winner === seat ? "won" : "lost";
}
