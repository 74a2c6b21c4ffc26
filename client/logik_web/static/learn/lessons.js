/** Which matches are lessons. A lesson is an ordinary match, so all else about it is on the server. */

import { RecentSet, tabStorage } from "../net/storage.js";

export const lessons = new RecentSet("lessons", 20);

const LEFT = "left for a lesson";

/** The address of Learn can name the page that was left for it: `#learn/m/ID` or `#learn/t/ID`. */
export function notePageLeft() {
  tabStorage.set(LEFT, location.hash);
}

/** The id of the match whose invitation this tab left for the lesson, or "". */
export const invitationLeft = () => /^#learn\/m\/([\w-]+)$/.exec(tabStorage.get(LEFT, ""))?.[1] ?? "";

/** That of a tournament, likewise. */
export const tournamentLeft = () => /^#learn\/t\/([\w-]+)$/.exec(tabStorage.get(LEFT, ""))?.[1] ?? "";
