/** Learn, the guided first game. `#learn` leads to a lesson, which is a match's page with a guide on it. */

import { nameForms } from "../account/dialogs.js";
import { Mode } from "../game/concepts.js";
import { _ } from "../game/translation.js";
import { isolated } from "../game/wording.js";
import { matchScreen } from "../match/screen.js";
import { matchPath } from "../net/address.js";
import { Refusal } from "../net/socket.js";
import { sampleBoard } from "../ui/introduction.js";
import { go, setTitle, untilNavigation } from "../ui/navigation.js";
import { button } from "../ui/old-controls.js";
import { fill, make } from "../ui/old-dom.js";
import { guideFor } from "./guide.js";
import { lessonFor } from "./start-lesson.js";

/** @import {Child} from "../ui/old-dom.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {ScreenContext} context @param {string} id */
export const lessonScreen = (context, id) => matchScreen(context, id, guideFor);

/** Taking a name shows this screen again, to a player. @param {ScreenContext} context */
export async function learnScreen(context) {
  const { client, main, signal } = context;
  setTitle(_("Learn"));
  if (!client.player) {
    const forms = nameForms(_("Start the lesson"), (who) => client.become(who, untilNavigation()));
    show(main, ...forms, make("p", "quiet", _("There is no sign-up. This browser remembers you.")));
    main.querySelector("input")?.focus();
    return;
  }
  show(main);
  try {
    const match = await lessonFor(client, Mode.SOLO);
    // Back must not come here, and be sent on again.
    if (!signal.aborted) go(matchPath(match), { replace: true });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const again = button(_("Try again"), () => learnScreen(context));
    show(main, make("p", { class: "problem", role: "alert" }, isolated(error.message)), again);
  }
}

/** @param {HTMLElement} main @param {...Child} children */
function show(main, ...children) {
  const about = _(
    "Crack a small code with each hint explained, and then try a short duel. It takes about two minutes.",
  );
  const card = make("section", "card", make("h1", "", _("Learn")), make("p", "", about), sampleBoard(), ...children);
  fill(main, make("div", "column one-card learn", card));
}
