/** `#daily` leads to the player's one game of today's code, be it new, under way or over. */

import { entrance } from "../account/entrance.js";
import { N_ } from "../game/translation.js";

const WORDS = {
  title: N_("Today's code"),
  about: N_("Everyone here gets the same code, and one try at it. There is a new one each day."),
  verb: N_("Play"),
};

/** @param {import("../ui/navigation.js").ScreenContext} context */
export function dailyScreen(context) {
  const { client, signal } = context;
  entrance(context, WORDS, async () => (await client.attempt("create", { daily: true }, signal)).match);
}
