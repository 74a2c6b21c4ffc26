/** What is being played now, side by side, for a projector. */

import { _ } from "../game/translation.js";
import { root, sharedRoot } from "../net/address.js";
import { brand } from "../ui/old-controls.js";
import { fill, make } from "../ui/old-dom.js";
import { legend } from "../ui/pegs.js";
import { qrCode } from "../ui/shared-link.js";
import { Wall } from "./wall.js";

/** @import {ScreenContext} from "../ui/navigation.js" */

// No notice says that a match has woken up or been deserted, so the list is asked for at a steady pace.
const ASK_EVERY_MS = 3000;

/** @param {ScreenContext} context */
export function tvScreen({ client, main, signal }) {
  document.title = _("Logik TV");
  const shared = sharedRoot(client.welcome.server.url);
  const address = make("b", "", (shared ?? root.href).replace(/\/$/, ""));
  const code = () => shared && qrCode(client, shared);
  const wall = new Wall(client, signal);
  fill(
    main,
    make(
      "div",
      "tv",
      make(
        "div",
        "heading",
        make("h1", "brand", brand()),
        legend(),
        make("p", "", _("Join at"), " ", address, !shared && make("small", "", " ", _("(this machine only)"))),
        code(),
      ),
      wall.element,
      make("div", "idle", code(), make("p", "", _("No public match is live. Waiting for one to start."))),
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
