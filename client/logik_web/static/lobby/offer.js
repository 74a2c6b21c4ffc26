/** In a game against a bot or alone, whoever has waited longest for an opponent is one step away. */

import { isOneSitting } from "../game/concepts.js";
import { _, N_ } from "../game/translation.js";
import { isAlone, isUnderShortClock } from "../game/view.js";
import { playerName } from "../game/wording.js";
import { unlessRefused } from "../net/socket.js";
import { aroundName, commitButton } from "../ui/controls.js";
import { make, redraw } from "../ui/dom.js";
import { acceptWaiting, termsUnder } from "./queue.js";

/** @import {Match} from "../net/match.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {ScreenContext} context */
export function offerWhoeverWaits(context) {
  const { client, match, signal } = context;
  if (signal.aborted || !match || !isAlone(match.state)) return;
  /** @type {Seeker | undefined} */
  let first;

  /** Nobody asked for it, so a refusal disturbs nobody. */
  async function load() {
    const browsed = await unlessRefused(client.request("browse", { follow: true }, signal));
    first = browsed?.queue.entries[0];
    redraw();
  }
  context.offer = () => first && client.connected && offer(match, first);
  client.followLobby(load, signal);
  redraw();
}

/** The queue puts nobody under two short clocks. @param {Match} match @param {Seeker} waiting */
function offer(match, { player, settings }) {
  const { client } = match;
  const mustResign = isUnderShortClock(match.state) && isOneSitting(settings);
  const accept = () => acceptWaiting(client, { player, settings }, mustResign ? match.id : "");
  const step = commitButton(mustResign ? _("Resign and accept") : _("Accept"), accept, { class: "primary" });
  return make("div", "other", termsUnder(aroundName(N_("{name} is waiting"), playerName(player)), settings), step);
}
