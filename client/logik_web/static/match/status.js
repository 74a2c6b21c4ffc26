/** The line that says what the match is waiting for or how it ended, the score, and the audit's findings. */

import { latestRound, turnsOf } from "../game/view.js";
import { nameInSeat, names, ratingChanges, result, runningScore, scoringRule, whose } from "../game/wording.js";
import { make, refill, setAttributes } from "../ui/dom.js";

/** @import {Prompt, State} from "../game/messages.js" */
/** @import {Match} from "../net/match.js" */

export class Status {
  #match;
  #line = make("div", { class: "status", role: "status" });
  #faults = make("div", { class: "faults", role: "alert" });
  #score = make("p", "score");
  #scoreLine = make("div", "score-line", this.#score);
  element = make("div", "", this.#faults, this.#line, this.#scoreLine);

  /** @param {Match} match @param {HTMLElement} [beside] what shares the score's line */
  constructor(match, beside) {
    this.#match = match;
    if (beside) this.#scoreLine.append(beside);
  }

  update() {
    const { state, due, faults } = this.#match;
    const [headline, detail] = this.#words();
    const won = state.result && state.seat !== null && state.result.winner === state.seat;
    setAttributes(this.#line, { "data-mood": due ? "due" : won ? "won" : null, "data-running": Boolean(state.prompt) });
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
        make("strong", "", "The server's account of this match is false."),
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
      state.settings.scoring === "best" ? "Score, best round first. Lowest wins." : "Total score. Lowest wins.";
    const seats = [0, 1].map((seat) =>
      make("span", "", make("bdi", "", nameInSeat(state, seat)), " ", make("b", "", runningScore(state, seat)), " "),
    );
    setAttributes(this.#score, { title: scoringRule(state.settings) });
    refill(this.#score, seats, make("small", "", label));
  }

  #words() {
    const { state, faults } = this.#match;
    if (state.result) {
      const verified = !faults.size && state.boards.length ? "✓ The codes, hints and result are verified." : "";
      return [result(state, state.result), `${ratingChanges(state)} ${verified}`.trim()];
    }
    if (!state.prompt)
      return [state.seat === null ? `${nameInSeat(state, 0)} invites you to a match.` : "Waiting for an opponent.", ""];
    const { round, turn } = state.prompt;
    const place = [
      state.settings.rounds && `Round ${round} of ${state.settings.rounds}`,
      turn && `Turn ${turn} of ${state.rules.rows}`,
    ];
    const parts = place.flatMap((part) => (part ? [make("span", "", part), " "] : []));
    return [this.#awaited(state.prompt), parts];
  }

  /** @param {Prompt} prompt */
  #awaited({ turn, seats }) {
    const { state, due, sending } = this.#match;
    const kind = turn ? "guess" : "code";
    if (due)
      return sending ? `Sending your ${kind}…` : turn ? "Your move: make a guess." : "Your move: set your secret code.";
    const others = seats.filter((seat) => seat !== state.seat);
    const locked = state.seat !== null && (state.settings.mode === "duel" || !others.length);
    const waiting = others.length ? `Waiting for ${names(state, others)} to ${turn ? "guess" : "set a code"}.` : "";
    return `${locked ? `Your ${kind} is locked in. ` : ""}${waiting}`;
  }
}

/** For a screen reader, which would not notice new rows. @param {State} state */
function lastHints(state) {
  const round = latestRound(state);
  const turn = turnsOf(state, round);
  return state.boards
    .flatMap(({ rows, breaker, round: its }) => {
      const row = its === round && rows[turn - 1];
      return row ? `${whose(state, breaker)} row ${turn}: ${row.black} black, ${row.white} white. ` : [];
    })
    .join("");
}
