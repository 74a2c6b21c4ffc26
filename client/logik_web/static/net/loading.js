/** Files that are loaded when they are needed, and what is done when they cannot be. */

import { fileUrl } from "./address.js";
import { NEVER, sleep } from "./timing.js";

const PATIENCE_MS = 15_000;
const SETTLING_MS = 1000;

/**
 * An import fails if a request is lost, or once an upgrade has taken this release's files away. A browser never tries
 * it again, so `boot.js` loads the page anew.
 * @template Loaded @param {Promise<Loaded>} loading @returns {Promise<Loaded>}
 */
export async function loaded(loading) {
  const fail = () => dispatchEvent(new Event("loadfailed"));
  const deadline = setTimeout(fail, PATIENCE_MS);
  try {
    return await loading;
  } catch (error) {
    console.warn(error);
    fail();
    return NEVER;
  } finally {
    clearTimeout(deadline);
  }
}

/** Whether the server now has another release than the one that this page came with. */
export async function isSuperseded() {
  const response = await fetch(fileUrl("main.js"), { method: "HEAD", cache: "no-store" }).catch(() => null);
  return response?.status === 404;
}

/** A match can begin at any time, and its clock will not wait for its code. So that is put in the browser's cache. */
export async function prefetchMatchCode() {
  await sleep(SETTLING_MS);
  const paths = document.querySelector("meta[name=needed-to-play]")?.getAttribute("content")?.match(/\S+/g) ?? [];
  await Promise.allSettled(paths.map(async (path) => (await fetch(fileUrl(path), { priority: "low" })).blob()));
}
