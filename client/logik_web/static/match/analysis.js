/** The solver's judgement of each row of the round that the replay shows. */

import { count, nameInSeat, number, signed } from "../game/wording.js";
import { button, card, table, tableRow } from "../ui/controls.js";
import { make, refill, setAttributes } from "../ui/dom.js";
import { hints, pegs } from "../ui/pegs.js";

/** @import {RowAnalysis, Summary} from "../game/messages.js" */
/** @import {Replay} from "./replay.js" */

const HEADINGS = ["Row", "Guess", "Before", "After", "Worth", "Best", "Luck", "Note"];
const KEY =
  "Before and After count the codes that fit the hints. The rest is in bits, each of which halves them: Worth is what the guess could expect, Best what the best guess found could, Luck what the hint gave on top. Figures marked ~ are estimated from a sample of the codes.";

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
        const label = `Show round ${round}, turn ${index + 1}`;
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
        table(HEADINGS, lines),
      );
    });
  refill(parent, card("Analysis", boards, make("p", "quiet", KEY)));
}

/** @param {RowAnalysis} row */
function cells(row) {
  const about = row.sampled ? "~" : "";
  const flaw = row.contradicts.length
    ? `contradicts row${row.contradicts.length > 1 ? "s" : ""} ${row.contradicts.join(", ")}`
    : !row.possible && "not a legal code";
  return [
    make("span", "beside", pegs(row.guess), hints(row, row.guess.length)),
    number(row.before),
    number(row.after),
    about + row.worth.toFixed(2),
    about + row.best_worth.toFixed(2),
    about + signed(row.luck, 2),
    [row.better && make("span", "beside", "better:", pegs(row.better)), flaw && make("div", "quiet", flaw)],
  ];
}

/** @param {Summary} summary */
function verdict({ skill, rows, contradictions, luck, sampled }) {
  const about = sampled ? "~" : "";
  const fortune = luck >= 1 ? "lucky" : luck <= -1 ? "unlucky" : "about par";
  const played = `Skill ${about}${Math.round(100 * skill)}% over ${count(rows, "row")}`;
  return `${played}, ${contradictions} against an earlier hint; luck ${about}${signed(luck, 1)} bits (${fortune}).`;
}
