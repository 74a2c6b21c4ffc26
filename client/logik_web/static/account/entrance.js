/** A screen that sends a player on to a match, and first asks a guest for a name. */

import { _, translate } from "../game/translation.js";
import { isolated } from "../game/wording.js";
import { matchPath } from "../net/address.js";
import { orRefusal, Refusal } from "../net/socket.js";
import { button } from "../ui/controls.js";
import { make, mount, redraw } from "../ui/dom.js";
import { go, setTitle } from "../ui/navigation.js";
import { sampleBoard } from "../ui/pegs.js";
import { nameForms } from "./dialogs.js";

/** @import {ScreenContext} from "../ui/navigation.js" */

/**
 * Taking a name shows the screen again, to a player.
 * @param {ScreenContext} context @param {{title: string, about: string, verb: string}} words marked ones
 * @param {() => Promise<string>} findMatch
 */
export function entrance({ client, main, signal }, { title, about, verb }, findMatch) {
  let problem = "";

  async function start() {
    problem = "";
    const match = await orRefusal(findMatch());
    if (match instanceof Refusal) problem = isolated(match.message);
    // Back must not come here, and be sent on again.
    else if (!signal.aborted) go(matchPath(match), { replace: true });
    redraw();
  }

  const naming = () => [
    ...nameForms(client, translate(verb), { takesFocus: true }),
    make("p", "quiet", _("There is no sign-up. This browser remembers you.")),
  ];

  function view() {
    setTitle(translate(title));
    const card = make(
      "section",
      "card",
      make("h1", "", translate(title)),
      make("p", "", translate(about)),
      sampleBoard(),
      !client.player && naming(),
      problem && [make("p", { class: "problem", role: "alert" }, problem), button(_("Try again"), start)],
    );
    return make("div", "column one-card entrance", card);
  }

  mount(main, view, signal);
  if (client.player) start();
}
