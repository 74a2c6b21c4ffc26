/** The ratings in one variant and mode. */

import { tables } from "../game/tables.js";
import { number, rating } from "../game/wording.js";
import { visit } from "../net/saved.js";
import { button, link, select, table, tableRow } from "../parts/controls.js";
import { fill, h, refill } from "../parts/dom.js";
import { nameplate } from "../parts/names.js";
import { Paging } from "../parts/paging.js";

/** @import {Replies} from "../game/messages.js" */
/** @import {Stage} from "./stage.js" */
/** @typedef {{variant: string, mode: string}} Game */

/** @param {Stage} stage */
export function leaderboardScreen({ client, main, signal }) {
  document.title = "Leaderboard · Logik";
  const variant = select("Variant", Object.keys(tables.variants));
  const mode = select(
    "Mode",
    tables.modes.filter((each) => each !== "solo"),
  );
  const chosen = () => ({ variant: variant.value, mode: mode.value });
  let game = visit.get("game", chosen());
  const paging = new Paging("standings", load);
  const list = h("section", { class: "card standings", tabindex: -1 });
  const choices = h("div", { class: "buttons", onchange: () => choose(chosen()) }, variant, mode);
  fill(main, h("div", "column", h("div", "heading", h("h1", "", "Leaderboard"), choices), list));

  /** @param {Game} choice */
  function choose(choice) {
    game = choice;
    visit.set("game", game);
    paging.turnTo(1);
  }

  async function load() {
    const asked = game;
    const { page } = paging;
    variant.value = game.variant;
    mode.value = game.mode;
    const { standings, more, rated } = await client.request("leaderboard", { ...game, page }, signal);
    if (signal.aborted || asked !== game || !paging.accepts(page, standings)) return;
    refill(
      list,
      standings.length ? table(["#", "Player", "Rating", "Matches"], standings.map(row)) : elsewhere(rated),
      paging.buttons(more),
      h("p", "quiet", "Quick play between two people is rated. A rating with ? is provisional."),
    );
  }

  /** @param {Game[]} games those that do have standings */
  function elsewhere(games) {
    if (games.length === 0) return h("p", "", "Nobody has a rating yet.");
    const ways = games.map(({ variant, mode }) => button(`${variant} ${mode}`, () => choose({ variant, mode })));
    return [h("p", "", "Nobody has a rating in this game yet. These have standings:"), h("div", "buttons", ways)];
  }
  load();
}

/** @param {Replies["leaderboard"]["standings"][number]} standing */
function row({ rank, player, matches }) {
  const who = link(`#history/${player.tag}`, "", nameplate(player, ""));
  return tableRow(String(rank), who, rating(player.rating), number(matches));
}
