/**
 * The lesson's two matches: one alone, and then a duel with the weakest bot. A lesson is an ordinary match, so the
 * browser remembers only which ones are lessons.
 */

import { Mode, WEAKEST_LEVEL } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { requestKey } from "../net/client.js";
import { recentSet, screenStorage, tabStorage } from "../net/storage.js";
import { untilNavigation } from "../ui/navigation.js";

/** @import {Client} from "../net/client.js" */

export const lessons = recentSet("lessons");

const LEFT = "left for a lesson";

/** The address of Learn can name the page that was left for it: `#learn/m/ID` or `#learn/t/ID`. */
export function notePageLeft() {
  tabStorage.set(LEFT, location.hash);
}

/** The path of the invitation or the tournament that this tab left for the lesson, or "". */
export const pageLeft = () => /^#learn\/([mt]\/[\w-]+)$/.exec(tabStorage.get(LEFT, ""))?.[1] ?? "";

/** Gives the lesson that the player left unfinished, or else a new one. @param {Client} client @param {string} mode */
export async function lessonFor(client, mode) {
  const staying = untilNavigation();
  const { matches } = await client.attempt("unfinished", {}, staying);
  const left = matches.find(({ match }) => lessons.has(match));
  if (left) return left.match;
  // With the same key, a reload or another try finds the match that the first try made.
  const key = screenStorage.get("lesson key", requestKey());
  screenStorage.set("lesson key", key);
  const request = {
    settings: { variant: tables.lesson.variant, mode, clock: null },
    bot: mode === Mode.DUEL ? WEAKEST_LEVEL : null,
    coach: true,
    private: true,
    key,
  };
  const { match } = await client.attempt("create", request, staying);
  lessons.add(match);
  return match;
}
