/** How matches have ended, for this player and on the whole server. */

import { _, number } from "../game/translation.js";
import { gameTitle, joined, percent, rowCount, seatName } from "../game/wording.js";
import { card, table, tableRow } from "../ui/controls.js";
import { make, mount } from "../ui/dom.js";
import { setTitle } from "../ui/navigation.js";
import { tallyInWords } from "./tallies.js";

/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {ScreenContext} context */
export async function statisticsScreen({ client, main, signal }) {
  const { server, player } = await client.request("stats");
  function view() {
    setTitle(_("Statistics"));
    const none = make("p", "quiet", _("No finished matches to show."));
    const headings = [_("Game"), _("Matches"), seatName(0), seatName(1), _("Draw")];
    const note = _("In solo, White counts the codes cracked and Black those that held. Aborted matches are left out.");
    return make(
      "div",
      "column",
      make("h1", "", _("Statistics")),
      client.player && card(_("Your results"), player.length ? make("div", "results", player.map(results)) : none),
      card(_("On this server"), server.length ? table(headings, server.map(row)) : none, make("p", "quiet", note)),
    );
  }
  mount(main, view, signal);
}

/** @param {ServerResults} tally */
function row(tally) {
  const counts = [tally.white_wins, tally.black_wins, tally.draws];
  const total = counts.reduce((a, b) => a + b);
  return tableRow(game(tally), number(total), ...counts.map((each) => percent(each / (total || 1))));
}

/** @param {ServerResults | PlayerResults} tally */
const game = (tally) => joined(", ", gameTitle(tally), tally.against_bot && _("against a bot"));

/** @param {PlayerResults} tally */
function results(tally) {
  const most = Math.max(0, ...tally.rows_needed);
  const bars = tally.rows_needed.map((codes, index) =>
    make(
      "li",
      "",
      make("span", "quiet", rowCount(index + 1)),
      make("span", { class: "bar-length", "--share": codes / most }),
      number(codes),
    ),
  );
  return make(
    "div",
    "",
    make("h3", "", game(tally)),
    make("p", "", tallyInWords(tally)),
    most > 0 && make("ol", { class: "histogram", "aria-label": _("Codes cracked, by the rows needed") }, bars),
  );
}
