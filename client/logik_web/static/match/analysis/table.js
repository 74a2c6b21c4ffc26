/** The solver's judgement of each row of every round, behind a disclosure. */

import { betterInWords } from "../../game/analysis-words.js";
import { _, listed, N_, ngettext, number, pgettext, translate } from "../../game/translation.js";
import { decimal, nameInSeat, percent, signed } from "../../game/wording.js";
import { button, table } from "../../ui/controls.js";
import { make, memoised } from "../../ui/dom.js";
import { hints, pegs } from "../../ui/pegs.js";
import { betterThan } from "./mistakes.js";
import { placeholderFor } from "./placeholder.js";
import { retryButton } from "./retry.js";

/** @import {Leaf, Stateful} from "../../ui/dom.js" */
/** @import {Page} from "../page.js" */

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

/** @param {Page} page */
export function analysisTable(page) {
  const { analysis, analysisIsOpen, replay } = page;
  if (!analysis.possible) return null;
  const { round, turn } = replay.position;
  const body = () => (analysis.answer ? contents(page, analysis.answer, round, turn) : placeholderFor(analysis));
  const disclosure = make(
    "details",
    { open: analysisIsOpen, ontoggle: ({ target }) => Object.assign(page, { analysisIsOpen: target.open }) },
    make("summary", "", _("Every row, in bits")),
    analysisIsOpen && body(),
  );
  const title = make("h2", "", _("Analysis"));
  return make("section", { class: "card analysis", "aria-label": _("Analysis"), tabindex: -1 }, title, disclosure);
}

/** @type {(page: Page, analysis: Analysis, round: number, turn: number) => Stateful} */
const contents = memoised((page, { boards, players }, round, turn) => {
  const { state } = page.match;
  const summaries = players.map((each) => make("p", "", summaryInWords(each, nameInSeat(state, each.seat))));
  const played = boards.filter((board) => board.rows.length > 0);
  played.sort((one, other) => one.round - other.round || one.breaker - other.breaker);
  const tables = played.map((board) => boardTable(page, board, board.round === round ? turn : 0));
  const key = make("p", "quiet", KEY.map((sentence) => translate(sentence)).join(" "));
  return make("div", "stack", summaries, tables, key);
});

/** @param {Page} page @param {BoardAnalysis} board @param {number} shown the turn that the replay is at */
function boardTable({ match, replay }, { round, breaker, rows }, shown) {
  const { state } = match;
  const lines = rows.map((row, index) => {
    const turn = index + 1;
    const label = _("Show round {round}, turn {turn}", { round, turn });
    const jump = button(String(turn), () => replay.jump(round, turn, breaker), { class: "plain", "aria-label": label });
    const again = retryButton(match, { seat: breaker, round, turn });
    const drawn = [jump, ...cells(row, state.rules, again)].map((cell) => make("td", "", cell));
    return make("tr", { "aria-current": turn === shown }, drawn);
  });
  const name = nameInSeat(state, breaker);
  const title = state.settings.rounds ? _("Round {round}: {name}", { round, name }) : name;
  return make("div", "", make("h3", "", title), table(headings(), lines));
}

/** @param {RowAnalysis} row @param {Rules} rules @param {Leaf} again what stands beside a mistake */
function cells(row, rules, again) {
  const about = row.sampled ? ABOUT : "";
  const flaw = flawOf(row, rules);
  const guess = betterThan(row);
  const better = guess && betterInWords(row, pegs(guess));
  return [
    [make("span", "beside", pegs(row.guess), hints(row, row.guess.length)), flaw && make("div", "quiet flaw", flaw)],
    number(row.before),
    number(row.after),
    about + decimal(row.worth, 2),
    about + decimal(row.best_worth, 2),
    about + signed(row.luck, 2),
    better && [make("div", "", better), again],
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
