/** Code that is loaded only when it is needed. */

import { fileUrl } from "./address.js";
import { serverIsUp } from "./connection.js";
import { NEVER, sleep } from "./timing.js";

const RETRY_MS = 1000;
const LEAST_LIFE_MS = 5000;
const SETTLING_MS = 1000;

/**
 * An import fails in an outage, or once an upgrade has taken this version's files away. A browser never tries it again,
 * so the page is loaded anew when the server answers. A young page waits, or a broken proxy would set it spinning.
 * @template Module @param {Promise<Module>} importing @returns {Promise<Module>}
 */
export async function loaded(importing) {
  try {
    return await importing;
  } catch (error) {
    console.warn(error);
    await sleep(LEAST_LIFE_MS - performance.now());
    while (!(await serverIsUp())) await sleep(RETRY_MS);
    location.reload();
    return NEVER;
  }
}

/** A match can begin at any time, and its clock will not wait for its code. So that is put in the browser's cache. */
export async function prefetchMatchCode() {
  await sleep(SETTLING_MS);
  const paths = document.querySelector("meta[name=needed-to-play]")?.getAttribute("content")?.match(/\S+/g) ?? [];
  await Promise.allSettled(paths.map(async (path) => (await fetch(fileUrl(path), { priority: "low" })).blob()));
}
