/** The matches and tournaments that there are to join, resume or watch. */

import { coalesced, every } from "../net/timing.js";
import { PagedList } from "../ui/paging.js";

/** @import {Client} from "../net/client.js" */

/** Moves, and all that happens in private matches, come with no `lobby_changed`. */
const REFRESH_MS = 10_000;

/** @param {Listing} listing */
export const isDue = ({ prompt, seat }) => seat !== null && Boolean(prompt?.seats.includes(seat));

/** Runs `load` now and whenever the lists may have changed. @param {Client} client @param {() => void} load @param {AbortSignal} signal */
export function keepFresh(client, load, signal) {
  client.followLobby(load, signal);
  every(REFRESH_MS, signal, () => client.connected && load());
}

/** @param {Client} client @param {AbortSignal} signal */
export function matchLists(client, signal) {
  const own = new PagedList("own", async (page) => {
    const { matches, more } = await client.request("unfinished", { page }, signal);
    // Due moves come first, so the first page says whether there is any.
    const first = page === 1 ? matches : (await client.request("unfinished", {}, signal)).matches;
    return { entries: matches, more, anyDue: first.some(isDue) };
  });

  /** One request reads both of the others. @type {() => Promise<Browsed>} */
  const browse = coalesced(() =>
    client.request("browse", { follow: true, queue: queue.page, open: open.page }, signal),
  );
  const queue = new PagedList("queue", async () => (await browse()).queue);
  const open = new PagedList("open", async () => (await browse()).open);

  function load() {
    if (client.player) own.load();
    queue.load();
    open.load();
  }
  return { own, queue, open, load };
}

/**
 * The player's own, private ones too, and the public ones.
 * @param {Client} client @param {boolean} finished @param {AbortSignal} signal
 */
export function tournamentLists(client, finished, signal) {
  /** @param {boolean} mine @param {number} page */
  async function read(mine, page) {
    if (mine && !client.player) return { entries: [], more: false };
    const { tournaments, more } = await client.request("tournaments", { finished, mine, page }, signal);
    return { entries: tournaments, more };
  }
  const own = new PagedList("own tournaments", (page) => read(true, page));
  const listed = new PagedList("tournaments", (page) => read(false, page));
  return { own, listed, load: () => Promise.all([own.load(), listed.load()]) };
}
