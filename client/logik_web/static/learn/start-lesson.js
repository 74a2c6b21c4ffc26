/** Starts the lesson's two matches: one alone, and then a duel with the weakest bot. */

import { Mode, WEAKEST_LEVEL } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { requestKey } from "../net/client.js";
import { screenStorage } from "../net/storage.js";
import { untilNavigation } from "../ui/navigation.js";
import { lessons } from "./lessons.js";

/** @import {Client} from "../net/client.js" */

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
