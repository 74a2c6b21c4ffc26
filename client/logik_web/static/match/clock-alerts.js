/** Keeps a player from losing on time unawares: their screen stays awake, and they hear when time is low. */

import { isOneSitting, longestMove } from "../game/concepts.js";
import { ngettext } from "../game/translation.js";
import { every, TICK_MS } from "../net/timing.js";
import { make, mount, redraw } from "../ui/dom.js";
import { lowTimeSound } from "../ui/sound.js";

/** @import {Match} from "../net/match.js" */

const LOW_SECONDS = 15;

/** @param {Match} match @param {AbortSignal} signal */
export function watchClock(match, signal) {
  const longest = longestMove(match.state.settings);
  if (longest === null || signal.aborted) return;
  const isPlaying = () => match.state.seat !== null && match.state.prompt !== null;
  lowTimeSound.keepReady(isPlaying, signal);
  warnOfLowTime(match, Math.min(LOW_SECONDS, longest / 2), signal);
  if (isOneSitting(match.state.settings)) keepScreenAwake(isPlaying, signal);
}

/** Once for each move. @param {Match} match @param {number} low in seconds @param {AbortSignal} signal */
function warnOfLowTime(match, low, signal) {
  let warning = { move: "", sentence: "" };
  const region = document.body.appendChild(document.createElement("div"));
  signal.addEventListener("abort", () => region.remove());
  // A new element is read out even if it says what the last one did.
  const said = () => make("span", { key: warning.move }, warning.sentence);
  mount(region, () => make("p", { class: "unseen low-time", "aria-live": "assertive" }, said()), signal);

  every(TICK_MS, signal, () => {
    const { due, state } = match;
    if (!due || state.seat === null) return;
    const move = `${due.round} ${due.turn}`;
    const left = Math.ceil(match.secondsLeft(state.seat) ?? Infinity);
    if (left > low || move === warning.move) return;
    warning = { move, sentence: ngettext("You have {count} second left.", "You have {count} seconds left.", left) };
    lowTimeSound.play();
    redraw();
  });
}

/**
 * A browser takes the lock back whenever the page is hidden.
 * @param {() => boolean} isWanted @param {AbortSignal} signal
 */
function keepScreenAwake(isWanted, signal) {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;

  function release() {
    lock?.then((held) => held?.release());
    lock = undefined;
  }

  function check() {
    if (document.hidden || !isWanted()) release();
    // There is none on plain http, and a phone that is saving its battery refuses.
    else lock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  }

  every(TICK_MS, signal, check);
  document.addEventListener("visibilitychange", check, { signal });
  signal.addEventListener("abort", release);
}
