/** The ratings in one variant and mode. */

import { _, number } from "../game/translation.js";
import { gameTitle, rating } from "../game/wording.js";
import { screenStorage } from "../net/storage.js";
import { linkedNameplate } from "../ui/entries.js";
import { setTitle } from "../ui/navigation.js";
import { button, modeSelect, table, tableRow, variantSelect } from "../ui/old-controls.js";
import { fill, make, refill } from "../ui/old-dom.js";
import { Paging } from "../ui/paging.js";

/** @import {Game, Standing} from "../game/messages.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {ScreenContext} context */
export function leaderboardScreen({ client, main, signal }) {
  setTitle(_("Leaderboard"));
  const variant = variantSelect();
  const mode = modeSelect();
  const chosen = () => ({ variant: variant.value, mode: mode.value });
  let game = screenStorage.get("game", chosen());
  const paging = new Paging("standings", load);
  const list = make("section", { class: "card standings", tabindex: -1 });
  const choices = make("div", { class: "buttons", onchange: () => choose(chosen()) }, variant, mode);
  fill(main, make("div", "column", make("div", "heading", make("h1", "", _("Leaderboard")), choices), list));

  /** @param {Game} choice */
  function choose(choice) {
    game = choice;
    screenStorage.set("game", game);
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
      standings.length ? table(["#", _("Player"), _("Rating"), _("Matches")], standings.map(row)) : elsewhere(rated),
      paging.buttons(more),
      make(
        "p",
        "quiet",
        _("Quick play between two people is rated, and a challenge can be."),
        " ",
        _("A rating with ? is provisional."),
      ),
    );
  }

  /** @param {Game[]} games those that do have standings */
  function elsewhere(games) {
    if (games.length === 0) return make("p", "", _("Nobody has a rating yet."));
    const ways = games.map((other) => button(gameTitle(other), () => choose(other)));
    return [
      make("p", "", _("Nobody has a rating in this game yet. These have standings:")),
      make("div", "buttons", ways),
    ];
  }
  load();
}

/** @param {Standing} standing */
function row({ rank, player, matches }) {
  return tableRow(String(rank), linkedNameplate(player, ""), rating(player.rating), number(matches));
}
