/** Starting a match, and the matches that there are to join, resume or watch. */

import { count, duration, terms } from "../game/wording.js";
import { named } from "../parts/account.js";
import { button, card, pager } from "../parts/controls.js";
import { fill, h, refill } from "../parts/dom.js";
import { entries, matchEntry, nameplate, summary } from "../parts/names.js";
import { goToMatch } from "../parts/navigation.js";
import { seek } from "../parts/seeking.js";
import { setup } from "../parts/setup.js";

/** @import {Listing, Waiting} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */
/** @import {Stage} from "./stage.js" */

/** Moves, and all that happens in private matches, come with no `lobby_changed`. */
const REFRESH_MS = 10_000;

/** @param {Stage} stage */
export function lobbyScreen({ client, main, signal }) {
  const [own, others] = [h("div", "stack"), h("div", "stack")];
  const pages = { own: 1, others: 1 };
  fill(main, h("h1", "unseen", "Lobby"), h("div", "lobby", setup(client), h("div", "stack", own, others)));

  async function loadOwn(page = pages.own) {
    pages.own = page;
    const { matches, more } = await client.request("unfinished", { page });
    if (signal.aborted) return;
    refill(
      own,
      (matches.length > 0 || page > 1) &&
        card("Your matches", entries(matches.map(ownEntry), "No more."), pager(page, more, loadOwn)),
    );
    document.title = matches.some(isDue) ? "● Your move · Logik" : "Logik";
  }

  async function loadOthers(page = pages.others) {
    pages.others = page;
    const { matches, queue, more } = await client.request("lobby", { follow: true, page });
    const theirs = matches.filter((each) => each.seat === null);
    const waiting = [
      ...queue
        .filter(({ player }) => player.id !== client.player?.id && !player.bot)
        .map((each) => queued(client, each)),
      ...theirs.filter((each) => each.status === "open").map((each) => invitation(client, each)),
    ];
    refill(
      others,
      card(
        "Waiting for an opponent",
        entries(waiting, "Nobody is waiting. Start a match, and others will see it here."),
      ),
      card(
        "Live matches",
        entries(theirs.filter((each) => each.status === "live").map(liveEntry), "There is nothing to watch just now."),
      ),
      pager(page, more, loadOthers),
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
  const waiting = h("span", "badge", listing.status === "open" ? "Invitation" : "Their move");
  return matchEntry(
    listing,
    isDue(listing) ? h("span", "badge due", "Your move") : waiting,
    left ? `${duration(left)} left` : "",
  );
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
    "entry",
    summary(nameplate(player), `${terms(settings)} · rated`),
    button("Accept", () => seek(client, settings)),
  );
}

/** @param {Client} client @param {Listing} listing */
function invitation(client, { match, players, settings }) {
  async function join() {
    if (!(await named(client))) return;
    await client.request("join", { match });
    goToMatch(match);
  }
  return h(
    "li",
    { class: "entry", "data-match": match },
    summary(nameplate(players[0]), terms(settings)),
    button("Join", join),
  );
}
