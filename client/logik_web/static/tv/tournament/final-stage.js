/** The end: the podium over the cross table. A cancelled tournament has no podium. */

import { earlyEndInWords } from "../../game/tournament-wording.js";
import { _ } from "../../game/translation.js";
import { crossTable, resultColumns } from "../../standings/cross-table.js";
import { podium } from "../../standings/podium.js";
import { make, refill, setAttributes } from "../../ui/old-dom.js";
import { Slides } from "./slides.js";

/** @import {Placing, TournamentListing} from "../../game/messages.js" */
/** @import {Tournament} from "../../net/tournament.js" */
/** @import {Stage} from "../tournament.js" */

/** @param {Tournament} _tournament @param {AbortSignal} signal @returns {Stage} */
export function finalStage(_tournament, signal) {
  const top = make("div", "verdict");
  const table = new Slides(signal);
  const panel = make("section", "panel", table.element);
  return {
    element: make("div", "stage final", top, panel),
    update({ about }, placings) {
      const why = earlyEndInWords(about);
      refill(top, verdict(about, placings), why && make("p", "early-end", why));
      setAttributes(panel, { hidden: about.round === 0, "--rounds": about.round });
      table.show({
        rows: placings.length,
        columns: resultColumns(placings, about).length,
        draw: (rows, columns) => crossTable(placings, about, { rows, columns }),
      });
    },
  };
}

/** @param {TournamentListing} about @param {Placing[]} placings */
function verdict(about, placings) {
  if (about.cancelled) return make("h2", "announcement", _("The tournament was cancelled."));
  return podium(placings) ?? make("h2", "announcement", _("This tournament ended before anyone scored."));
}
