/** Finished matches: one's own, everyone's (`#history/everyone`), or those of the player with a tag. */

import { isolated, nameInSeat, playerName, tag } from "../game/wording.js";
import { Refusal } from "../net/socket.js";
import { card, link } from "../ui/controls.js";
import { fill, make, refill } from "../ui/dom.js";
import { entries, matchEntry } from "../ui/entries.js";
import { Paging } from "../ui/paging.js";

/** @import {Listing, Result} from "../game/messages.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** @type {Record<string, string>} */
const OUTCOMES = { won: "won", lost: "lost", draw: "draw", aborted: "aborted" };

/** @type {Record<string, string>} */
const REASONS = {
  cracked: "cracked",
  both_cracked: "both cracked",
  out_of_rows: "out of rows",
  score: "on the score",
  resigned: "resigned",
  timeout: "out of time",
  abandoned: "abandoned",
};

/** @param {ScreenContext} context */
export function historyScreen({ client, main, signal }, whose = client.player ? "" : "everyone") {
  document.title = "History · Logik";
  const everyone = whose === "everyone";
  const other = everyone
    ? client.player && link("#history", "", "Show yours")
    : link("#history/everyone", "", "Show everyone's");
  const list = make("div", { tabindex: -1 });
  const paging = new Paging("history", load);
  fill(main, make("div", "column", make("div", "heading", make("h1", "", "History"), other), list));

  async function load() {
    const { page } = paging;
    try {
      const request = { page, everyone, player: (!everyone && whose) || null };
      const { matches, more, player } = await client.request("history", request, signal);
      if (signal.aborted || !paging.accepts(page, matches)) return;
      const theirs = whose && player && `Matches of ${playerName(player)}${tag(player)}`;
      const title = everyone ? "Everyone's matches" : theirs || "Your matches";
      const items = matches.map((listing) => entry(listing, everyone));
      refill(list, card(title, entries(items, "No match has finished yet."), paging.buttons(more)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refill(list, card("This history cannot be shown", make("p", "", isolated(error.message))));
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
  if (winner !== null && neutral) return make("span", "badge", `${nameInSeat(listing, winner)} won`);
  const own = winner === null || winner === listing.seat ? outcome : "lost";
  return make("span", { class: "badge", "data-outcome": own }, OUTCOMES[own] ?? isolated(own));
}

/** An abort has no winner from whom to tell whose doing it was. @param {Listing} listing @param {Result} result */
function reason(listing, { outcome, reason, forfeited }) {
  if (outcome !== "aborted" || forfeited.length === 0) return REASONS[reason] ?? isolated(reason);
  if (forfeited.length > 1) return "neither player moved";
  const who = nameInSeat(listing, forfeited[0]);
  return reason === "resigned" ? `${who} resigned` : `${who} did not move`;
}
