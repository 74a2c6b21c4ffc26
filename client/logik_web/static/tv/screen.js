/** What is being played now, side by side, for a projector. */

import { _ } from "../game/translation.js";
import { printable } from "../game/wording.js";
import { every, TICK_MS } from "../net/timing.js";
import { brand } from "../ui/controls.js";
import { make, mount, redraw } from "../ui/dom.js";
import { setTitle } from "../ui/navigation.js";
import { legend } from "../ui/pegs.js";
import { qrCode } from "../ui/shared-link.js";
import { grid, tileView } from "./grid.js";
import { Wall } from "./wall.js";

/** @import {Client} from "../net/client.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

// No notice says that a match has woken up or been deserted, so the list is asked for at a steady pace.
const ASK_EVERY_MS = 3000;

/** @param {ScreenContext} context */
export function tvScreen({ client, main, signal }) {
  const wall = new Wall(client, signal);
  mount(main, () => view(client, wall), signal);
  every(TICK_MS, signal, redraw);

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

/** @param {Client} client @param {Wall} wall */
function view(client, { places }) {
  setTitle(_("TV"));
  const shared = client.sharedRoot;
  const address = make("b", { translate: "no" }, client.site.replace(/\/$/, ""));
  const joinAt = make("p", "", _("Join at"), " ", address, !shared && make("small", "", " ", _("(this machine only)")));
  const code = shared && qrCode(client, shared);
  const tiles = places.map((tile) => (tile ? tileView(tile) : make("div")));
  const about = make("small", { dir: "auto" }, printable(client.welcome.server.about ?? ""));
  const idle = make("div", "idle", code, make("p", "", _("No public match is live. Waiting for one to start.")), about);
  return make(
    "div",
    "tv",
    make("div", "heading", make("h1", "brand", brand(client.club)), legend(), joinAt, tiles.length > 0 && code),
    tiles.length > 0 ? grid(tiles, 3) : idle,
  );
}
