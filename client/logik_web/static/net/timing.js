/** Waiting, repeating and counting down. */

/** How often a clock or a countdown is drawn. */
export const TICK_MS = 250;

/** Whoever awaits what has been abandoned must not go on. @type {Promise<never>} */
export const NEVER = new Promise(() => {});

/** @param {number} milliseconds @returns {Promise<void>} */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {number} milliseconds @param {AbortSignal} signal stops it @param {() => unknown} action */
export function every(milliseconds, signal, action) {
  const timer = setInterval(action, milliseconds);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * What is left of them now, if that is known.
 * @param {number | null} seconds @param {number | null} toldAt a `stamp`
 */
export const countedDown = (seconds, toldAt) =>
  seconds === null || toldAt === null ? null : Math.max(seconds - (performance.now() - toldAt) / 1000, 0);

/** @param {number} milliseconds */
export function abortAfter(milliseconds) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), milliseconds);
  return patience.signal;
}

/**
 * Gives a function that runs `load`, one run at a time. All the calls that come during a run, or in the rest after it,
 * share one more. So what a call gives is no older than the call.
 * @template T @param {() => Promise<T>} load
 */
export function coalesced(load, restMs = 0) {
  /** The run that has not begun yet. @type {Promise<T> | null} */
  let next = null;
  /** @type {Promise<unknown>} */
  let rested = Promise.resolve();
  const rest = () => (restMs > 0 ? sleep(restMs) : undefined);
  function run() {
    next = null;
    return load();
  }
  // Each caller has a promise of its own, so that a failure which nobody awaits is still reported.
  return async () => {
    next ??= rested.then(run);
    rested = next.then(rest, rest);
    return next;
  };
}
