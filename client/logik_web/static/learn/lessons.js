/** Which matches are lessons. A lesson is an ordinary match, so all else about it is on the server. */

import { recentSet, tabStorage } from "../net/storage.js";

export const lessons = recentSet("lessons");

const LEFT = "left for a lesson";

/** The address of Learn can name the page that was left for it: `#learn/m/ID` or `#learn/t/ID`. */
export function notePageLeft() {
  tabStorage.set(LEFT, location.hash);
}

/** The path of the invitation or the tournament that this tab left for the lesson, or "". */
export const pageLeft = () => /^#learn\/([mt]\/[\w-]+)$/.exec(tabStorage.get(LEFT, ""))?.[1] ?? "";
