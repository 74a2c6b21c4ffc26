/** A tournament on paper: all of the standings, and the cross table in parts that are as wide as A4. */

import { earlyEndInWords, factsInWords, progressInWords, tournamentName } from "../game/tournament-wording.js";
import { _, date } from "../game/translation.js";
import { joined, termsInWords } from "../game/wording.js";
import { crossTable, isRoundRobin, resultColumns, spans } from "../standings/cross-table.js";
import { standingsTable } from "../standings/table.js";
import { classes, make } from "../ui/dom.js";

const RESULTS_ACROSS = 22;
const ROUNDS_ACROSS = 11;
/** Up to this many players, there is room for larger type. */
const FEW = 6;

/** @param {TournamentPage} state @param {Placing[]} all empty if they have not been read @param {string} club */
export function sheet({ about, standings, more }, all, club) {
  const name = joined(" · ", club, tournamentName(about));
  const across = isRoundRobin(about) ? RESULTS_ACROSS / about.cycles : ROUNDS_ACROSS;
  const parts = spans(resultColumns(all, about).length, across).map((columns) => {
    const table = crossTable(all, about, { columns, byNumber: true });
    return make("section", "", make("h2", "", joined(" · ", name, _("Cross table"))), table);
  });
  const isPartial = more && all.length === 0;
  return make(
    "div",
    classes("sheet", about.entrants <= FEW && "few"),
    make("h1", "", name),
    make(
      "p",
      "",
      joined(
        " · ",
        date(about.ended_at ?? Date.now() / 1000),
        progressInWords(about),
        factsInWords(about),
        termsInWords(about.settings),
      ),
    ),
    make("p", "", earlyEndInWords(about)),
    isPartial && make("p", "", _("These are only the leaders. To print everyone, press “Print” on the page.")),
    standingsTable(all.length > 0 ? all : standings),
    all.length > 0 && parts,
  );
}
