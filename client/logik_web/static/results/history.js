/** Finished matches: one's own, everyone's (`#history/everyone`), or those of the player with a tag. */

import { Outcome, Reason } from "../game/concepts.js";
import { _, N_ } from "../game/translation.js";
import { isolated, labelOf, nameInSeat, playerName, tag } from "../game/wording.js";
import { Refusal } from "../net/socket.js";
import { card, link } from "../ui/controls.js";
import { fill, make, refill } from "../ui/dom.js";
import { entries, matchEntry } from "../ui/entries.js";
import { setTitle } from "../ui/navigation.js";
import { Paging } from "../ui/paging.js";

/** @import {Listing, Result} from "../game/messages.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

const OUTCOMES = {
  [Outcome.WON]: N_("won"),
  [Outcome.LOST]: N_("lost"),
  [Outcome.DRAW]: N_("draw"),
  [Outcome.ABORTED]: N_("aborted"),
};

const REASONS = {
  [Reason.CRACKED]: N_("cracked"),
  [Reason.BOTH_CRACKED]: N_("both cracked"),
  [Reason.OUT_OF_ROWS]: N_("out of rows"),
  [Reason.SCORE]: N_("on the score"),
  [Reason.RESIGNED]: N_("resigned"),
  [Reason.TIMEOUT]: N_("out of time"),
  [Reason.ABANDONED]: N_("abandoned"),
};

/** @param {ScreenContext} context */
export function historyScreen({ client, main, signal }, whose = client.player ? "" : "everyone") {
  setTitle(_("History"));
  const everyone = whose === "everyone";
  const other = everyone
    ? client.player && link("#history", "", _("Show yours"))
    : link("#history/everyone", "", _("Show everyone's"));
  const list = make("div", { tabindex: -1 });
  const paging = new Paging("history", load);
  fill(main, make("div", "column", make("div", "heading", make("h1", "", _("History")), other), list));

  async function load() {
    const { page } = paging;
    try {
      const request = { page, everyone, player: (!everyone && whose) || null };
      const { matches, more, player } = await client.request("history", request, signal);
      if (signal.aborted || !paging.accepts(page, matches)) return;
      const theirs = whose && player && _("Matches of {name}", { name: playerName(player) + tag(player) });
      const title = everyone ? _("Everyone's matches") : theirs || _("Your matches");
      const items = matches.map((listing) => entry(listing, everyone));
      refill(list, card(title, entries(items, _("No match has finished yet.")), paging.buttons(more)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refill(list, card(_("This history cannot be shown"), make("p", "", isolated(error.message))));
    }
  }
  load();
}

/** @param {Listing} listing @param {boolean} neutral whether the list takes nobody's side */
function entry(listing, neutral) {
  const { result, ended_at } = listing;
  if (!result) return matchEntry(listing, null);
  const when = new Date(1000 * (ended_at ?? 0)).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return matchEntry(listing, verdict(listing, result, neutral), `${reason(listing, result)} · ${when}`);
}

/** @param {Listing} listing @param {Result} result @param {boolean} neutral */
function verdict(listing, { outcome, winner }, neutral) {
  if (winner !== null && neutral) return make("span", "badge", _("{name} won", { name: nameInSeat(listing, winner) }));
  const own = winner === null || winner === listing.seat ? outcome : Outcome.LOST;
  return make("span", { class: "badge", "data-outcome": own }, labelOf(OUTCOMES, own));
}

/** An abort has no winner from whom to tell whose doing it was. @param {Listing} listing @param {Result} result */
function reason(listing, { outcome, reason, forfeited }) {
  if (outcome !== Outcome.ABORTED || forfeited.length === 0) return labelOf(REASONS, reason);
  if (forfeited.length > 1) return _("neither player moved");
  const name = nameInSeat(listing, forfeited[0]);
  return reason === Reason.RESIGNED ? _("{name} resigned", { name }) : _("{name} did not move", { name });
}
