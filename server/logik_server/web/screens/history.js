/** Finished matches: one's own, everyone's (`#history/everyone`), or those of the player with a tag. */

import { name } from "../game/wording.js";
import { card, link, pager } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { entries, matchEntry } from "../parts/names.js";

/** @import {Listing} from "../game/messages.js" */
/** @import {Stage} from "./stage.js" */

/** @param {Stage} stage */
export function historyScreen({ client, main }, whose = client.player ? "" : "everyone") {
  document.title = "History · Logik";
  const everyone = whose === "everyone";
  const title = everyone ? "Everyone's matches" : whose ? `Matches of #${whose}` : "Your matches";
  const other = everyone
    ? client.player && link("#history", "", "Show yours")
    : link("#history/everyone", "", "Show everyone's");

  async function load(page = 1) {
    const { matches, more } = await client.request("history", { page, everyone, player: (!everyone && whose) || null });
    const items = matches.map((listing) => entry(listing, everyone));
    fill(
      main,
      h(
        "div",
        "column",
        h("div", "heading", h("h1", "", "History"), other),
        card(title, entries(items, "No match has finished yet."), pager(page, more, load)),
      ),
    );
  }
  load();
}

/** @param {Listing} listing @param {boolean} neutral */
function entry(listing, neutral) {
  const { outcome, winner, reason } = listing.result ?? { outcome: "", winner: null, reason: "" };
  const won = winner !== null && (neutral ? `${name(listing, winner)} won` : winner === listing.seat ? "won" : "lost");
  const verdict = won || outcome;
  const when = new Date(1000 * (listing.ended_at ?? 0)).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const style = ["won", "lost"].includes(verdict) ? verdict : "";
  return matchEntry(listing, h("span", `badge ${style}`, verdict), `${reason.replaceAll("_", " ")} · ${when}`);
}
