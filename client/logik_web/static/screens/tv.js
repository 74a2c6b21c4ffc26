/** What is being played now, side by side, for a projector. */

import { root, sharedRoot } from "../net/address.js";
import { fill, h } from "../parts/dom.js";
import { brand } from "../parts/header.js";
import { legend } from "../parts/pegs.js";
import { Wall } from "../tv/wall.js";

/** @import {Stage} from "./stage.js" */

// No notice says that a match has woken up or been deserted, so the list is asked for at a steady pace.
const ASK_EVERY_MS = 3000;

/** @param {Stage} stage */
export function tvScreen({ client, main, signal }) {
  document.title = "Logik TV";
  const shared = sharedRoot(client.welcome.server.url);
  const address = h("b", "", (shared ?? root.href).replace(/\/$/, ""));
  const wall = new Wall(client, signal);
  fill(
    main,
    h(
      "div",
      "tv",
      h(
        "div",
        "heading",
        h("h1", "brand", brand()),
        legend(),
        h("p", "", "Join at ", address, !shared && h("small", "", " (this machine only)")),
      ),
      wall.element,
      h("p", "idle", "No match is being played. The next one will appear here."),
    ),
  );

  async function refresh() {
    try {
      const { matches } = await client.request("playing", {}, signal);
      if (!signal.aborted) wall.show(matches);
    } finally {
      setTimeout(refresh, ASK_EVERY_MS);
    }
  }
  refresh();
}
