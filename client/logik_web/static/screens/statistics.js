/** How matches have ended, for this player and on the whole server. */

import { count, number } from "../game/wording.js";
import { card, table, tableRow } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";

/** @import {Replies, Tally} from "../game/messages.js" */
/** @import {Stage} from "./stage.js" */

/** @param {Stage} stage */
export async function statisticsScreen({ client, main }) {
  document.title = "Statistics · Logik";
  const { server, player } = await client.request("stats");
  const none = () => h("p", "quiet", "No match has finished yet.");
  const rows = server.map((tally) => {
    const counts = [tally.white_wins, tally.black_wins, tally.draws];
    const total = counts.reduce((a, b) => a + b);
    return tableRow(game(tally), number(total), ...counts.map((each) => `${Math.round((100 * each) / (total || 1))}%`));
  });
  fill(
    main,
    h(
      "div",
      "column",
      h("h1", "", "Statistics"),
      client.player && card("Your results", player.length ? h("div", "results", player.map(results)) : none()),
      card(
        "On this server",
        rows.length ? table(["Game", "Played", "White", "Black", "Draw"], rows) : none(),
        h(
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
    h(
      "li",
      "",
      h("span", "quiet", count(index + 1, "row")),
      h("span", { class: "bar-length", "--share": codes / most }),
      number(codes),
    ),
  );
  return h(
    "div",
    "",
    h("h3", "", game(tally)),
    h("p", "", `${number(tally.wins)} won, ${number(tally.losses)} lost, ${number(tally.draws)} drawn`),
    most > 0 && h("ol", { class: "histogram", "aria-label": "Codes cracked, by the rows needed" }, bars),
  );
}
