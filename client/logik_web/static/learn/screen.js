/** Learn, the guided first game. `#learn` leads to a lesson, which is a match's page with a guide on it. */

import { nameForms } from "../account/dialogs.js";
import { Mode } from "../game/concepts.js";
import { _ } from "../game/translation.js";
import { isolated } from "../game/wording.js";
import { matchScreen } from "../match/screen.js";
import { matchPath } from "../net/address.js";
import { Refusal } from "../net/socket.js";
import { button } from "../ui/controls.js";
import { make, mount, redraw } from "../ui/dom.js";
import { sampleBoard } from "../ui/introduction.js";
import { go, setTitle, untilNavigation } from "../ui/navigation.js";
import { guideFor } from "./guide.js";
import { notePageLeft } from "./lessons.js";
import { lessonFor } from "./start-lesson.js";

/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {ScreenContext} context @param {string} id */
export const lessonScreen = (context, id) => matchScreen(context, id, guideFor);

/** Taking a name shows this screen again, to a player. @param {ScreenContext} context */
export function learnScreen({ client, main, signal }) {
  let problem = "";

  async function start() {
    problem = "";
    try {
      const match = await lessonFor(client, Mode.SOLO);
      // Back must not come here, and be sent on again.
      if (!signal.aborted) go(matchPath(match), { replace: true });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem = isolated(error.message);
      redraw();
    }
  }

  const naming = () => [
    ...nameForms(client, _("Start the lesson"), (who) => client.become(who, untilNavigation()), {
      whenCreated: (input) => input.focus(),
    }),
    make("p", "quiet", _("There is no sign-up. This browser remembers you.")),
  ];

  function view() {
    setTitle(_("Learn"));
    const about = _(
      "Crack a small code with each hint explained, and then try a short duel. It takes about two minutes.",
    );
    const card = make(
      "section",
      "card",
      make("h1", "", _("Learn")),
      make("p", "", about),
      sampleBoard(),
      !client.player && naming(),
      problem && [make("p", { class: "problem", role: "alert" }, problem), button(_("Try again"), start)],
    );
    return make("div", "column one-card learn", card);
  }

  notePageLeft();
  mount(main, view, signal);
  if (client.player) start();
}
