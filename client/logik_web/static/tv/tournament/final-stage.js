/** The end: the podium over the cross table. A cancelled tournament has no podium. */

import { earlyEndInWords } from "../../game/tournament-wording.js";
import { _ } from "../../game/translation.js";
import { crossTable, resultColumns } from "../../standings/cross-table.js";
import { podium } from "../../standings/podium.js";
import { make } from "../../ui/dom.js";
import { slides } from "./slides.js";

/** @param {TournamentListing} about @param {Placing[]} placings */
export function finalStage(about, placings) {
  const why = earlyEndInWords(about);
  const table = slides(placings.length, resultColumns(placings, about).length, (rows, columns) =>
    crossTable(placings, about, { rows, columns }),
  );
  return make(
    "div",
    "final stage",
    make("div", "verdict", verdict(about, placings), why && make("p", "early-end", why)),
    about.round > 0 && make("section", { class: "panel", "--rounds": about.round }, table),
  );
}

/** @param {TournamentListing} about @param {Placing[]} placings */
function verdict(about, placings) {
  if (about.cancelled) return make("h2", "announcement", _("The tournament was cancelled."));
  return podium(placings) ?? make("h2", "announcement", _("This tournament ended before anyone scored."));
}
