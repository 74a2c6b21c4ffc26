/** Matches side by side. */

import { _ } from "../game/translation.js";
import { joined, termsInWords } from "../game/wording.js";
import { boards } from "../match/board.js";
import { scoreLine } from "../match/score.js";
import { faults, liveChances, statusLine } from "../match/status.js";
import { classes, make } from "../ui/dom.js";

/** @import {Child, Described} from "../ui/dom.js" */
/** @import {Tile} from "./tile.js" */

/** @param {Described[]} places @param {number} mostInLine along the screen's longer side */
export function grid(places, mostInLine) {
  const lines = Math.ceil(places.length / mostInLine);
  const inLine = Math.ceil(places.length / lines);
  const style = classes("wall", lines > 1 && "stacked", places.length <= 2 && "roomy");
  return make("div", { class: style, "--lines": lines, "--in-line": inLine }, places);
}

/** @param {Tile} tile @param {Child} [label] */
export function tileView({ id, match }, label) {
  const terms = match && joined(" · ", termsInWords(match.state.settings), match.state.coached && _("coached"));
  return make(
    "article",
    { key: id, class: "tile" },
    label,
    match && [faults(match), statusLine(match), scoreLine(match.state), liveChances(match), boards(match)],
    make("small", "terms", terms),
  );
}
