/** The lesson's words above the boards: what the latest hint means, what to try next, and the way on. */

import { Level, Mode } from "../game/concepts.js";
import { tip } from "../game/lesson.js";
import { tables } from "../game/tables.js";
import { _, translate } from "../game/translation.js";
import { latestHints } from "../match/hints-in-words.js";
import { goToMatch } from "../ui/navigation.js";
import { button, link } from "../ui/old-controls.js";
import { make, refill } from "../ui/old-dom.js";
import { oneClickMatch } from "../ui/one-click-match.js";
import { lessonFor } from "./start-lesson.js";

/** @import {State} from "../game/messages.js" */
/** @import {Match} from "../net/match.js" */

/** A spectator has none. @param {Match} match */
export function guideFor(match) {
  if (match.state.seat === null) return null;
  const solo = match.state.settings.mode === Mode.SOLO;
  const step = solo ? _("Learn, 1 of 2: crack a code") : _("Learn, 2 of 2: a duel");
  const words = make("div", { class: "guide-words", "aria-live": "polite" });
  const onward = make("div", "buttons");
  const element = make("section", { class: "guide", "aria-label": _("Learn") }, make("h2", "", step), words, onward);

  function update() {
    const { state } = match;
    refill(words, !state.result && latestHints(state, 1), make("p", "tip", advice(state)));
    refill(onward, state.result && (solo ? toDuel(match) : toRealGame(match)));
  }
  return { element, update };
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
  return [
    button(_("Play the full game"), oneClickMatch(client, {}, { bot: Level.EASY }), { class: "primary" }),
    link("./", "button", _("Find an opponent")),
  ];
}
