/** The solver's judgement of each row of the round that the replay shows. */

import { _, N_, ngettext, number, pgettext, translate, translateAround } from "../game/translation.js";
import { decimal, nameInSeat, percent, signed } from "../game/wording.js";
import { button, card, table, tableRow } from "../ui/controls.js";
import { make, refill, setAttributes } from "../ui/dom.js";
import { hints, pegs } from "../ui/pegs.js";

/** @import {RowAnalysis, Summary} from "../game/messages.js" */
/** @import {Replay} from "./replay.js" */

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
  N_("Worth is what the guess could expect, Best what the best guess found could, Luck what the hint gave on top."),
  N_("Figures marked ≈ are estimated from a sample of the codes."),
];

/** @param {HTMLElement} parent @param {Replay} replay */
export function analysis(parent, replay) {
  const { position, analysis } = replay;
  if (!position || !analysis) return;
  const { round, turn } = position;
  const boards = analysis.boards
    .filter((board) => board.round === round)
    .sort((a, b) => a.breaker - b.breaker)
    .map(({ breaker, rows }) => {
      const summary = analysis.players.find((each) => each.seat === breaker);
      const lines = rows.map((row, index) => {
        const label = _("Show round {round}, turn {turn}", { round, turn: index + 1 });
        const line = tableRow(
          button(String(index + 1), () => replay.jump(round, index + 1), { class: "plain", "aria-label": label }),
          ...cells(row),
        );
        setAttributes(line, { "aria-current": index + 1 === turn });
        return line;
      });
      return make(
        "div",
        "",
        make("h3", "", nameInSeat(replay.match.state, breaker)),
        summary && make("p", "", verdict(summary)),
        table(headings(), lines),
      );
    });
  refill(parent, card(_("Analysis"), boards, make("p", "quiet", KEY.map((sentence) => translate(sentence)).join(" "))));
}

/** @param {RowAnalysis} row */
function cells(row) {
  const about = row.sampled ? ABOUT : "";
  const flaw = flawOf(row);
  const better = row.better && translateAround(N_("better: {row}"), { row: pegs(row.better) });
  return [
    make("span", "beside", pegs(row.guess), hints(row, row.guess.length)),
    number(row.before),
    number(row.after),
    about + decimal(row.worth, 2),
    about + decimal(row.best_worth, 2),
    about + signed(row.luck, 2),
    [better && make("span", "beside", better), flaw && make("div", "quiet", flaw)],
  ];
}

/** @param {RowAnalysis} row */
function flawOf({ contradicts, possible }) {
  if (contradicts.length === 0) return possible ? "" : _("not a legal code");
  return ngettext("contradicts row {rows}", "contradicts rows {rows}", contradicts.length, {
    rows: contradicts.join(", "),
  });
}

/** @param {number} luck */
function fortuneOf(luck) {
  if (luck >= 1) return _("lucky");
  return luck <= -1 ? _("unlucky") : _("about par");
}

/** @param {Summary} summary */
function verdict({ skill, rows, contradictions, luck, sampled }) {
  const about = sampled ? ABOUT : "";
  return ngettext(
    "Skill {skill} over {count} row, {contradictions} against an earlier hint; luck {luck} bits ({fortune}).",
    "Skill {skill} over {count} rows, {contradictions} against an earlier hint; luck {luck} bits ({fortune}).",
    rows,
    { skill: about + percent(skill), contradictions, luck: about + signed(luck, 1), fortune: fortuneOf(luck) },
  );
}
