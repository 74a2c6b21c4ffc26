/** The lobby, with the full form in place of the welcome. */

import { _ } from "../game/translation.js";
import { make } from "../ui/old-dom.js";
import { newMatchForm } from "./new-match.js";
import { showLists } from "./screen.js";

/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {ScreenContext} context */
export function newMatchScreen(context) {
  showLists(context, newMatchForm(context.client, context.signal));
  context.main.prepend(make("h1", "unseen", _("Lobby")));
}
