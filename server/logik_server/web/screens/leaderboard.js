/** The ratings in one variant and mode. */

import { tables } from "../game/tables.js";
import { number, rating } from "../game/wording.js";
import { link, pager, select, table, tableRow } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { nameplate } from "../parts/names.js";

/** @import {Stage} from "./stage.js" */

/** @param {Stage} stage */
export function leaderboardScreen({ client, main }) {
  document.title = "Leaderboard · Logik";
  const variant = select("Variant", Object.keys(tables.variants));
  const mode = select(
    "Mode",
    tables.modes.filter((each) => each !== "solo"),
  );
  const list = h("section", "card standings");
  const choices = h("div", { class: "buttons", onchange: () => load() }, variant, mode);
  fill(main, h("div", "column", h("div", "heading", h("h1", "", "Leaderboard"), choices), list));

  async function load(page = 1) {
    const { standings, more } = await client.request("leaderboard", { variant: variant.value, mode: mode.value, page });
    const rows = standings.map(({ rank, player, matches }) =>
      tableRow(
        String(rank),
        link(`#history/${player.tag}`, "", nameplate({ ...player, rating: null })),
        rating(player.rating),
        number(matches),
      ),
    );
    fill(
      list,
      rows.length ? table(["#", "Player", "Rating", "Matches"], rows) : h("p", "", "Nobody has a rating here yet."),
      pager(page, more, load),
      h("p", "quiet", "Quick play between two people is rated. A rating with ? is provisional."),
    );
  }
  load();
}
