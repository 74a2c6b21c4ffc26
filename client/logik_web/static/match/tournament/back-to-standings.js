/** Takes a player back to the standings a while after their match ends, unless they do anything on its page. */

import { _ } from "../../game/translation.js";
import { clockFace } from "../../game/wording.js";
import { tournamentPath } from "../../net/address.js";
import { TICK_MS } from "../../net/timing.js";
import { interrupt } from "../../ui/interruption.js";
import { go } from "../../ui/navigation.js";
import { button } from "../../ui/old-controls.js";
import { make, refill, setAttributes } from "../../ui/old-dom.js";

const LINGER_MS = 15_000;
/** Input this soon after the end was meant for the match. */
const SURPRISE_MS = 1500;

/** @param {string} id the tournament's @param {AbortSignal} signal */
export function returnToStandings(id, signal) {
  const endedAt = Date.now();
  const countdown = make("span", { role: "timer" });
  const element = make("div", "returning", countdown, button(_("Stay here"), stay));
  const timer = setInterval(tick, TICK_MS);

  function stay() {
    clearInterval(timer);
    // Its room is kept, or what is being clicked would move from under the pointer.
    setAttributes(element, { "data-stopped": true });
  }

  function tick() {
    const left = endedAt + LINGER_MS - Date.now();
    refill(countdown, _("Back to the standings in {time}.", { time: clockFace(Math.ceil(left / 1000)) }));
    if (left > 0) return;
    stay();
    if (document.querySelector("dialog[open]")) return;
    interrupt();
    go(tournamentPath(id));
  }

  for (const type of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(type, () => Date.now() - endedAt > SURPRISE_MS && stay(), { capture: true, signal });
  }
  signal.addEventListener("abort", stay);
  tick();
  return element;
}
