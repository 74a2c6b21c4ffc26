/** The lesson's words above the boards: what the latest hint means, what to try next, and the way on. */

import { Mode, WEAKEST_LEVEL } from "../game/concepts.js";
import { tip } from "../game/lesson.js";
import { tables } from "../game/tables.js";
import { _, translate } from "../game/translation.js";
import { latestHints } from "../match/hints-in-words.js";
import { button, link } from "../ui/controls.js";
import { make, memoised } from "../ui/dom.js";
import { goToMatch } from "../ui/navigation.js";
import { oneClickMatch } from "../ui/one-click-match.js";
import { lessonFor, pageLeft } from "./lessons.js";

/** @import {Client} from "../net/client.js" */
/** @import {Match} from "../net/match.js" */

/** A spectator has none. @param {Match} match */
export function guideFor(match) {
  const { state } = match;
  if (state.seat === null) return null;
  const solo = state.settings.mode === Mode.SOLO;
  const step = solo ? _("Learn, 1 of 2: crack a code") : _("Learn, 2 of 2: a duel");
  const tip = make("p", { class: "tip", "aria-live": "polite" }, advice(state));
  return make(
    "section",
    { class: "guide", "aria-label": _("Learn") },
    make("h2", "", step),
    !state.result && latestHints(state, 1),
    tip,
    state.result && make("div", "buttons", solo ? toDuel(match) : toRealGame(match)),
  );
}

/** @param {State} state */
function advice({ prompt, result, settings, seat }) {
  const { cracked, notCracked, finished } = tables.lesson;
  if (!result) return prompt && tip(settings.mode, prompt.turn);
  if (settings.mode === Mode.DUEL) return translate(finished);
  return translate(result.winner === seat ? cracked : notCracked);
}

/** @param {Match} match */
function toDuel({ client }) {
  return button(_("On to the duel"), async () => goToMatch(await lessonFor(client, Mode.DUEL)), { class: "primary" });
}

/** @param {Match} match */
function toRealGame({ client }) {
  const path = pageLeft();
  const back = path.startsWith("m/") ? _("Back to the invitation") : _("Back to the tournament");
  if (path) return link(path, "button primary", back);
  return [fullGameButton(client), link("./", "button", _("Find an opponent"))];
}

/** It keeps one request, so that a second click finds the match that the first made. */
const fullGameButton = memoised((/** @type {Client} */ client) => {
  const play = oneClickMatch(client, {});
  return button(_("Play the full game"), () => play({ bot: WEAKEST_LEVEL }), { class: "primary" });
});
