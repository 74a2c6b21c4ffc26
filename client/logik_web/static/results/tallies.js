/** Wins, draws and losses, and whom they were against. */

import { Mode } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { _, N_, ngettext, number } from "../game/translation.js";
import { botName, labelOf } from "../game/wording.js";
import { table, tableRow } from "../ui/controls.js";

const OPPONENTS = { people: N_("People"), programs: N_("Players' own bots"), [Mode.SOLO]: N_("Solo") };

/** @param {Tally} tally */
export function tallyInWords({ wins, losses, draws }) {
  const outcomes = [
    ngettext("{count} won", "{count} won", wins),
    ngettext("{count} lost", "{count} lost", losses),
    ngettext("{count} drawn", "{count} drawn", draws),
  ];
  return outcomes.join(", ");
}

/** @param {string} against */
const opponentInWords = (against) =>
  Object.hasOwn(tables.levelByWord, against) ? botName(tables.levelByWord[against]) : labelOf(OPPONENTS, against);

/** @param {Results[]} results */
export function resultsTable(results) {
  const rows = results.map(({ against, wins, losses, draws }) =>
    tableRow(opponentInWords(against), number(wins), number(losses), number(draws)),
  );
  return table([_("Against"), _("Won"), _("Lost"), _("Drawn")], rows);
}
