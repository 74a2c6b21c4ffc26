/** The line that says what the match is waiting for or how it ended, the score, and the audit's findings. */

import { Mode, Outcome, Scoring } from "../game/concepts.js";
import { endingInWords } from "../game/endings.js";
import { playedOut, standing } from "../game/judge.js";
import { _ } from "../game/translation.js";
import { latestRound, turnsOf } from "../game/view.js";
import { changedRating, joined, nameInSeat, namesBySeat, othersIn, scoringRule, withInvited } from "../game/wording.js";
import { make, refill, setAttributes } from "../ui/old-dom.js";
import { animate, celebrate } from "./animations.js";
import { challengeInWords } from "./challenge.js";
import { rowInWords } from "./hints-in-words.js";

/** @import {Prompt, Result, State} from "../game/messages.js" */
/** @import {Match} from "../net/match.js" */

export class StatusLine {
  #match;
  #line = make("div", { class: "status", role: "status" });
  #faults = make("div", { class: "faults", role: "alert" });
  #score = make("p", "score");
  #scoreLine = make("div", "score-line", this.#score);
  #statusLine = make("div", "status-line", this.#line);
  element = make("div", "", this.#faults, this.#statusLine, this.#scoreLine);

  /** @param {Match} match @param {{status: HTMLElement, score: HTMLElement}} [beside] what shares each line */
  constructor(match, beside) {
    this.#match = match;
    if (!beside) return;
    this.#statusLine.append(beside.status);
    this.#scoreLine.append(beside.score);
  }

  update() {
    const { state, due, faults, happening } = this.#match;
    const [headline, detail] = this.#words();
    const mood = due ? "due" : moodOfResult(state);
    setAttributes(this.#line, { "data-mood": mood, "data-running": Boolean(state.prompt) });
    if (happening?.type === "ended" && mood) animate(this.#line);
    if (happening?.type === "ended" && mood === "won") celebrate(this.element);
    this.#drawScore();
    refill(
      this.#line,
      make("span", "unseen", lastHints(state)),
      make("strong", "", headline),
      " ",
      make("span", "detail", detail),
    );
    refill(
      this.#faults,
      faults.size > 0 && [
        make("strong", "", _("The server's account of this match is false:")),
        make(
          "ul",
          "",
          [...faults].map((fault) => make("li", "", fault)),
        ),
      ],
    );
  }

  #drawScore() {
    const { state } = this.#match;
    const scored = state.settings.rounds !== null && !state.players.includes(null);
    setAttributes(this.#scoreLine, { hidden: !scored });
    if (!scored) return;
    const label =
      state.settings.scoring === Scoring.BEST
        ? _("Score, best round first. Lowest wins.")
        : _("Total score. Lowest wins.");
    const seats = [0, 1].map((seat) =>
      make("span", "", make("bdi", "", nameInSeat(state, seat)), " ", make("b", "", runningScore(state, seat)), " "),
    );
    setAttributes(this.#score, { title: scoringRule(state.settings) });
    refill(this.#score, seats, make("small", "", label));
  }

  #words() {
    const { state, faults } = this.#match;
    if (state.result) {
      const verified = !faults.size && state.boards.length && joined(" ", "✓", _("Every code and hint was verified."));
      return [ending(this.#match, state.result), joined(" ", ratingChanges(state, state.result), verified)];
    }
    if (state.invited) return [challengeInWords(this.#match, state.invited), ""];
    if (!state.prompt) {
      return [
        state.seat === null
          ? _("{name} invites you to a match.", { name: nameInSeat(state, 0) })
          : _("Waiting for an opponent."),
        "",
      ];
    }
    const { round, turn } = state.prompt;
    const place = [
      state.settings.rounds && _("Round {round} of {rounds}", { round, rounds: state.settings.rounds }),
      turn && _("Turn {turn} of {turns}", { turn, turns: state.rules.rows }),
    ];
    const parts = place.flatMap((part) => (part ? [make("span", "", part), " "] : []));
    return [this.#awaited(state.prompt), parts];
  }

  /** @param {Prompt} prompt */
  #awaited({ turn, seats }) {
    const { state, due, sending } = this.#match;
    if (due && sending) return turn ? _("Sending your guess…") : _("Sending your code…");
    if (due) return turn ? _("Your move: make a guess.") : _("Your move: set your secret code.");
    const names = othersIn(state, seats);
    const isLocked = state.seat !== null && (state.settings.mode === Mode.DUEL || !names);
    const locked = turn ? _("Your guess is locked in.") : _("Your code is locked in.");
    const waiting = turn
      ? _("Waiting for {names} to guess.", { names })
      : _("Waiting for {names} to set a code.", { names });
    return joined(" ", isLocked && locked, names && waiting);
  }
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
function ratingChanges(state, { ratings }) {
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

/** A seat's score so far: `3, 5` with the best round first, or the total. @param {State} state @param {number} seat */
function runningScore({ settings, boards }, seat) {
  const played = boards.filter((board) => board.breaker === seat && playedOut(settings, board));
  return played.length > 0 ? standing(settings, played, seat).join(", ") : "–";
}

/** For a screen reader, which would not notice new rows. @param {State} state */
function lastHints(state) {
  const round = latestRound(state);
  const turn = turnsOf(state, round);
  return state.boards
    .filter((board) => board.round === round && board.rows[turn - 1])
    .map((board) => `${rowInWords(state, board, turn)} `)
    .join("");
}
