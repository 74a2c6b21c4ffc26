/** Starting a match, and the matches that there are to join, resume or watch. */

import { count, duration, terms } from "../game/wording.js";
import { named } from "../parts/account.js";
import { guardAim } from "../parts/aim.js";
import { button, card } from "../parts/controls.js";
import { fill, h, refill } from "../parts/dom.js";
import { entries, matchEntry, nameplate, summary } from "../parts/names.js";
import { goToMatch, whileHere } from "../parts/navigation.js";
import { Paging } from "../parts/paging.js";
import { seek } from "../parts/seeking.js";
import { setup } from "../parts/setup.js";

/** @import {Listing, Waiting} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */
/** @import {Stage} from "./stage.js" */

/** Moves, and all that happens in private matches, come with no `lobby_changed`. */
const REFRESH_MS = 10_000;
const BROWSED = /** @type {const} */ (["queue", "open", "live"]);

/** @param {Stage} stage */
export function lobbyScreen({ client, main, signal }) {
  const own = h("div", "stack");
  const others = h("div", "stack");
  const lists = h("div", { class: "stack", tabindex: -1 }, own, others);
  const paging = {
    own: new Paging("own", loadOwn),
    queue: new Paging("queue", loadOthers),
    open: new Paging("open", loadOthers),
    live: new Paging("live", loadOthers),
  };
  fill(main, h("h1", "unseen", "Lobby"), h("div", "lobby", setup(client), lists));
  guardAim(lists);

  async function loadOwn() {
    const { page } = paging.own;
    const { matches, more } = await client.request("unfinished", { page }, signal);
    // Due moves come first, so the first page says whether there is any.
    const first = page === 1 ? matches : (await client.request("unfinished", {}, signal)).matches;
    if (signal.aborted || !paging.own.accepts(page, matches)) return;
    refill(own, matches.length > 0 && card("Your matches", entries(matches.map(ownEntry)), paging.own.buttons(more)));
    document.title = first.some(isDue) ? "● Your move · Logik" : "Logik";
  }

  async function loadOthers() {
    const pages = { queue: paging.queue.page, open: paging.open.page, live: paging.live.page };
    const reply = await client.request("browse", { follow: true, ...pages }, signal);
    if (signal.aborted || !BROWSED.every((list) => paging[list].accepts(pages[list], reply[list].entries))) return;
    const { queue, open, live } = reply;
    const nobody = queue.entries.length === 0 && open.entries.length === 0;
    refill(
      others,
      card(
        "Waiting for an opponent",
        nobody && h("p", "quiet", "Nobody is waiting. Start a match, and others will see it here."),
        entries(queue.entries.map((each) => queued(client, each))),
        paging.queue.buttons(queue.more),
        entries(open.entries.map((each) => invitation(client, each))),
        paging.open.buttons(open.more),
      ),
      card(
        "Live matches",
        entries(live.entries.map(liveEntry), "There is nothing to watch just now."),
        paging.live.buttons(live.more),
      ),
    );
  }

  function load() {
    if (client.player) loadOwn();
    loadOthers();
  }
  client.followLobby(load, signal);
  const timer = setInterval(() => client.connected && load(), REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** @param {Listing} listing */
const isDue = ({ prompt, seat }) => seat !== null && Boolean(prompt?.seats.includes(seat));

/** @param {Listing} listing */
function ownEntry(listing) {
  const left = listing.prompt?.seconds_left;
  return matchEntry(listing, ownBadge(listing), left ? `${duration(left)} left` : "");
}

/** @param {Listing} listing */
function ownBadge(listing) {
  if (isDue(listing)) return h("span", "badge due", "Your move");
  if (listing.status !== "open") return h("span", "badge", "Their move");
  if (listing.private) return h("span", "badge private", "Private invitation");
  return h("span", "badge open", "Open invitation");
}

/** @param {Listing} listing */
function liveEntry(listing) {
  const progress = [
    listing.turn ? `turn ${listing.turn}` : "setting codes",
    listing.spectators && count(listing.spectators, "spectator"),
  ];
  return matchEntry(listing, h("span", "badge", "Watch"), progress.filter(Boolean).join(" · "));
}

/** @param {Client} client @param {Waiting} waiting */
function queued(client, { player, settings }) {
  return h(
    "li",
    // The same player on other terms is another offer.
    { class: "entry", "data-key": JSON.stringify([player.id, settings]) },
    summary(nameplate(player), `${terms(settings)} · rated`),
    button("Accept", () => seek(client, settings)),
  );
}

/** @param {Client} client @param {Listing} listing */
function invitation(client, { match, players, settings }) {
  async function join() {
    if (!(await named(client))) return;
    await client.attempt("join", { match }, whileHere());
    goToMatch(match);
  }
  return h(
    "li",
    { class: "entry", "data-key": match },
    summary(nameplate(players[0]), terms(settings)),
    button("Join", join),
  );
}
