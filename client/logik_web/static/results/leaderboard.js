/** The ratings in one variant and mode. */

import { _, number } from "../game/translation.js";
import { gameTitle, rating } from "../game/wording.js";
import { screenStorage } from "../net/storage.js";
import { button, modeSelect, table, tableRow, variantSelect } from "../ui/controls.js";
import { make, mount } from "../ui/dom.js";
import { linkedNameplate } from "../ui/entries.js";
import { setTitle } from "../ui/navigation.js";
import { usualTerms } from "../ui/one-click-match.js";
import { PagedList, pager } from "../ui/paging.js";

/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {ScreenContext} context */
export function leaderboardScreen({ client, main, signal }) {
  const { variant, mode } = usualTerms({});
  let game = screenStorage.get("game", { variant, mode });
  const list = new PagedList("standings", async (page) => {
    const { standings, more, rated } = await client.request("leaderboard", { ...game, page }, signal);
    return { entries: standings, more, rated };
  });

  /** @param {Partial<Game>} choice */
  function choose(choice) {
    game = { ...game, ...choice };
    screenStorage.set("game", game);
    return list.turnTo(1);
  }

  function standingsCard() {
    if (!list.shown) return null;
    const { entries, rated } = list.shown;
    const notes = [
      _("Quick play between two people is rated, and a challenge can be."),
      _("A rating with ? is provisional."),
    ];
    return make(
      "section",
      { class: "card standings", tabindex: -1 },
      entries.length ? table(["#", _("Player"), _("Rating"), _("Matches")], entries.map(row)) : elsewhere(rated),
      pager(list),
      make("p", "quiet", notes.join(" ")),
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

  function view() {
    setTitle(_("Leaderboard"));
    const choices = make(
      "div",
      "buttons",
      variantSelect({ value: game.variant, onchange: ({ target }) => choose({ variant: target.value }) }),
      modeSelect({ value: game.mode, onchange: ({ target }) => choose({ mode: target.value }) }),
    );
    return make("div", "column", make("div", "heading", make("h1", "", _("Leaderboard")), choices), standingsCard());
  }

  mount(main, view, signal);
  list.load();
}

/** @param {Standing} standing */
function row({ rank, player, matches }) {
  return tableRow(String(rank), linkedNameplate(player, ""), rating(player.rating), number(matches));
}
