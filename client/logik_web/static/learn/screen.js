/** Learn, the guided first game. `#learn` leads to a lesson, which is a match's page with a guide on it. */

import { entrance } from "../account/entrance.js";
import { Mode } from "../game/concepts.js";
import { N_ } from "../game/translation.js";
import { matchScreen } from "../match/screen.js";
import { guideFor } from "./guide.js";
import { lessonFor, notePageLeft } from "./lessons.js";

/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {ScreenContext} context @param {string} id */
export const lessonScreen = (context, id) => matchScreen(context, id, guideFor);

/** @param {ScreenContext} context */
export function learnScreen(context) {
  notePageLeft();
  const words = {
    title: N_("Learn"),
    about: N_("Crack a small code with each hint explained, and then try a short duel. It takes about two minutes."),
    verb: N_("Start the lesson"),
  };
  entrance(context, words, () => lessonFor(context.client, Mode.SOLO));
}
