/** The live matches side by side, for a projector. */

import { terms } from "../game/wording.js";
import { root, sharedRoot } from "../net/address.js";
import { follow } from "../net/match.js";
import { fill, h } from "../parts/dom.js";
import { brand } from "../parts/header.js";
import { Boards } from "../play/boards.js";
import { Status } from "../play/status.js";

/** @import {Listing} from "../game/messages.js" */
/** @import {Stage} from "./stage.js" */

const MOST_SHOWN = 6;
const RESULT_MS = 15_000;
const BRISK_CLOCK = 600;

/** Correspondence matches come last, since they hardly move. @param {Listing} listing */
const slow = ({ settings }) => Number((settings.clock ?? Infinity) > BRISK_CLOCK);

/** @param {Stage} stage */
export function tvScreen({ client, main, signal }) {
  document.title = "Logik TV";
  const shared = sharedRoot(client.welcome.server.url);
  const address = h("b", "", (shared ?? root.href).replace(/\/$/, ""));
  const wall = h("div", "wall");
  fill(
    main,
    h(
      "div",
      "tv",
      h(
        "div",
        "heading",
        h("h1", "brand", brand()),
        h("p", "", "Join at ", address, !shared && h("small", "", " (this machine only)")),
      ),
      wall,
      h("p", "idle", "No match is being played. The next one will appear here."),
    ),
  );
  /** @type {Map<string, AbortController>} */
  const shown = new Map();

  async function load() {
    /** @type {Listing[]} */
    const live = [];
    for (let page = 1, more = true; more && live.length < 4 * MOST_SHOWN; page++) {
      const lobby = await client.request("lobby", { follow: true, page });
      live.push(...lobby.matches.filter((each) => each.status === "live"));
      more = lobby.more;
    }
    live.sort((a, b) => slow(a) - slow(b));
    const brisk = live.filter((each) => !slow(each) && !shown.has(each.match));
    const yielding = live.filter((each) => slow(each) && shown.has(each.match));
    for (const { match } of yielding.slice(0, Math.max(shown.size + brisk.length - MOST_SHOWN, 0)))
      shown.get(match)?.abort();
    for (const { match } of live) if (shown.size < MOST_SHOWN && !shown.has(match)) add(match);
  }

  /** @param {string} id */
  async function add(id) {
    const watching = new AbortController();
    const tile = h("article", "tile");
    shown.set(id, watching);
    signal.addEventListener("abort", () => watching.abort(), { signal: watching.signal });
    watching.signal.addEventListener("abort", () => {
      shown.delete(id);
      tile.remove();
    });
    const match = await follow(client, id, watching.signal);
    const [status, boards] = [new Status(match), new Boards(match, watching.signal)];
    wall.append(fill(tile, status.element, boards.element, h("small", "", terms(match.state.settings))));
    let ended = false;
    match.onchange = () => {
      status.update();
      boards.update();
      if (ended || !match.state.result) return;
      ended = true;
      setTimeout(() => {
        watching.abort();
        load();
      }, RESULT_MS);
    };
    match.onchange();
  }
  client.followLobby(load, signal);
}
