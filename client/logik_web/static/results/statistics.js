/** How matches have ended, for this player and on the whole server. */

import { count, number } from "../game/wording.js";
import { card, table, tableRow } from "../ui/controls.js";
import { fill, make } from "../ui/dom.js";

/** @import {Replies, Tally} from "../game/messages.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {ScreenContext} context */
export async function statisticsScreen({ client, main }) {
  document.title = "Statistics · Logik";
  const { server, player } = await client.request("stats");
  const none = () => make("p", "quiet", "No match has finished yet.");
  const rows = server.map((tally) => {
    const counts = [tally.white_wins, tally.black_wins, tally.draws];
    const total = counts.reduce((a, b) => a + b);
    return tableRow(game(tally), number(total), ...counts.map((each) => `${Math.round((100 * each) / (total || 1))}%`));
  });
  fill(
    main,
    make(
      "div",
      "column",
      make("h1", "", "Statistics"),
      client.player && card("Your results", player.length ? make("div", "results", player.map(results)) : none()),
      card(
        "On this server",
        rows.length ? table(["Game", "Played", "White", "Black", "Draw"], rows) : none(),
        make(
          "p",
          "quiet",
          "In solo, White counts the codes cracked and Black those that held. Aborted matches are left out.",
        ),
      ),
    ),
  );
}

/** @param {Tally} tally */
const game = ({ variant, mode, against_bot }) => `${variant} ${mode}${against_bot ? ", against a bot" : ""}`;

/** @param {Replies["stats"]["player"][number]} tally */
function results(tally) {
  const most = Math.max(0, ...tally.rows_needed);
  const bars = tally.rows_needed.map((codes, index) =>
    make(
      "li",
      "",
      make("span", "quiet", count(index + 1, "row")),
      make("span", { class: "bar-length", "--share": codes / most }),
      number(codes),
    ),
  );
  return make(
    "div",
    "",
    make("h3", "", game(tally)),
    make("p", "", `${number(tally.wins)} won, ${number(tally.losses)} lost, ${number(tally.draws)} drawn`),
    most > 0 && make("ol", { class: "histogram", "aria-label": "Codes cracked, by the rows needed" }, bars),
  );
}
