/** What goes beside a link for others: its QR code, or why they cannot use it. */

import { _, N_, translateAround } from "../game/translation.js";
import { unlessRefused } from "../net/socket.js";
import { make, redraw, stateful } from "./dom.js";

/** @import {Client} from "../net/client.js" */
/** @import {Child} from "./dom.js" */

/** The light margin that a scanner needs, in modules. */
const QUIET_ZONE = 4;

/** The pieces of a sentence, for when there is no `sharedRoot`. */
export function onlyOnThisMachine() {
  const command = make("code", "", "logik serve --host 0.0.0.0");
  return translateAround(N_("It works only on this machine. To let others in, run {command}"), { command });
}

/**
 * The server works out its modules, since the page has no libraries. It appears when the server answers, and not at all
 * if the server cannot draw it. `--qr-size` sets its side.
 */
export const qrCode = stateful(() => {
  let asked = "";
  /** @type {Child} */
  let drawn;
  /** @param {Client} client @param {string} link */
  async function load(client, link) {
    asked = link;
    // The link is always beside it as text, so one that is too long for a code is no reason to disturb anyone.
    const reply = await unlessRefused(client.request("qr", { link }));
    drawn = reply && drawing(reply.lines, link);
    redraw();
  }
  /** @param {Client} client @param {string} link one that a phone can reach */
  return (client, link) => {
    if (link !== asked) load(client, link);
    return drawn ? make("div", "qr-code", drawn) : null;
  };
});

/**
 * Scanners expect dark on light, so its colours are no part of the theme.
 * @param {string[]} lines @param {string} link
 */
function drawing(lines, link) {
  const side = lines.length + 2 * QUIET_ZONE;
  const runs = lines.flatMap((line, y) =>
    [...line.matchAll(/1+/g)].map(({ 0: { length }, index: x }) => {
      return `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h${length}v1h-${length}z`;
    }),
  );
  const label = _("QR code of {link}", { link });
  return make(
    "svg",
    { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": label, "shape-rendering": "crispEdges" },
    make("rect", { width: side, height: side, fill: "#fff" }),
    make("path", { d: runs.join(""), fill: "#000" }),
  );
}
