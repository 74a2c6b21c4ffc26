/** The solver's judgement of each row of every round, behind a disclosure. */

import { betterInWords } from "../../game/analysis-words.js";
import { _, listed, N_, ngettext, number, pgettext, translate } from "../../game/translation.js";
import { decimal, nameInSeat, percent, signed } from "../../game/wording.js";
import { button, card, table, tableRow } from "../../ui/old-controls.js";
import { make, refill, setAttributes } from "../../ui/old-dom.js";
import { hints, pegs } from "../../ui/pegs.js";
import { placeholderFor } from "./placeholder.js";

/** @import {Analysis, BoardAnalysis, RowAnalysis, Rules, Summary} from "../../game/messages.js" */
/** @import {Replay} from "../replay.js" */

const headings = () => [
  _("Row"),
  pgettext("noun", "Guess"),
  _("Before"),
  _("After"),
  _("Worth"),
  _("Best"),
  _("Luck"),
  _("Note"),
];
/** A tilde beside a sign reads as a minus. */
const ABOUT = "≈\u00a0";
const KEY = [
  N_("Before and After count the codes that fit the hints."),
  N_("The rest is in bits, each of which halves them."),
  N_("Worth is what the guess could expect, and Luck what the hint gave on top."),
  N_(
    "Best is the greater worth of the guess and a better one. It equals Worth if no guess was clearly better for the match.",
  ),
  N_("The story weighs luck by what it did for the match, so it may differ from the luck in bits."),
  N_("Points are hundredths of a match: a win is 100, and a draw is 50."),
  N_("Figures marked ≈ are estimated from a sample of the codes."),
];

export class AnalysisTable {
  #replay;
  #body = make("div", { class: "stack", tabindex: -1 });
  #disclosure = make("details", "", make("summary", "", _("Every row, in bits")), this.#body);
  element = card(_("Analysis"), this.#disclosure);

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    this.#disclosure.ontoggle = () => this.update();
  }

  async show() {
    this.#disclosure.open = true;
    await this.#replay.analysis.ask();
    this.update();
    this.element.scrollIntoView({ block: "start" });
  }

  update() {
    const { analysis } = this.#replay;
    setAttributes(this.element, { hidden: !analysis.possible });
    if (!this.#disclosure.open) return;
    analysis.askOnce();
    refill(this.#body, analysis.answer ? this.#contents(analysis.answer) : placeholderFor(analysis));
  }

  /** @param {Analysis} analysis */
  #contents({ boards, players }) {
    const { state } = this.#replay.match;
    const summaries = players.map((each) => make("p", "", summaryInWords(each, nameInSeat(state, each.seat))));
    const played = boards.filter((board) => board.rows.length > 0);
    played.sort((one, other) => one.round - other.round || one.breaker - other.breaker);
    const key = make("p", "quiet", KEY.map((sentence) => translate(sentence)).join(" "));
    return [...summaries, ...played.map((board) => this.#board(board)), key];
  }

  /** @param {BoardAnalysis} board */
  #board({ round, breaker, rows }) {
    const { position, match } = this.#replay;
    const { settings, rules } = match.state;
    const lines = rows.map((row, index) => {
      const turn = index + 1;
      const label = _("Show round {round}, turn {turn}", { round, turn });
      const jump = () => this.#replay.jump(round, turn, breaker);
      const line = tableRow(button(String(turn), jump, { class: "plain", "aria-label": label }), ...cells(row, rules));
      setAttributes(line, { "aria-current": round === position?.round && turn === position.turn });
      return line;
    });
    const name = nameInSeat(match.state, breaker);
    const title = settings.rounds ? _("Round {round}: {name}", { round, name }) : name;
    return make("div", { "data-key": `${round}:${breaker}` }, make("h3", "", title), table(headings(), lines));
  }
}

/** @param {RowAnalysis} row @param {Rules} rules */
function cells(row, rules) {
  const about = row.sampled ? ABOUT : "";
  const flaw = flawOf(row, rules);
  // A guess is judged before its hint is known, but nobody would trade the one that cracked the code.
  const cracked = row.black === rules.pegs;
  const better = !cracked && row.better && betterInWords(row, pegs(row.better));
  return [
    [make("span", "beside", pegs(row.guess), hints(row, row.guess.length)), flaw && make("div", "quiet flaw", flaw)],
    number(row.before),
    number(row.after),
    about + decimal(row.worth, 2),
    about + decimal(row.best_worth, 2),
    about + signed(row.luck, 2),
    better && make("div", "", better),
  ];
}

/** @param {RowAnalysis} row @param {Rules} rules */
function flawOf({ guess, contradicts, possible }, rules) {
  if (possible) return "";
  if (contradicts.length === 0) {
    return guess.includes(null) && rules.empty !== "peg"
      ? _("With an empty slot, it could only probe.")
      : _("It is not a legal code.");
  }
  return ngettext("It contradicts row {rows}.", "It contradicts rows {rows}.", contradicts.length, {
    rows: listed(contradicts.map(String)),
  });
}

/** @param {Summary} summary @param {string} name */
function summaryInWords({ skill, rows, contradictions, luck, sampled }, name) {
  const about = sampled ? ABOUT : "";
  return ngettext(
    "{name}: skill {skill} in {count} row ({contradictions} against a hint), luck {luck} bits.",
    "{name}: skill {skill} in {count} rows ({contradictions} against a hint), luck {luck} bits.",
    rows,
    { name, skill: about + percent(skill), contradictions, luck: about + signed(luck, 1) },
  );
}
