/** What the game is, for someone who has never played: a line, a board, and the way to the rules and to Learn. */

import { tables } from "../game/tables.js";
import { _, translate } from "../game/translation.js";
import { button } from "./controls.js";
import { make } from "./dom.js";
import { sampleBoard } from "./pegs.js";
import { learnLink, showRules } from "./rules.js";

/** For a page that a link leads to. @param {() => State | undefined} onScreen the match whose rules to show */
export function introduction(onScreen = () => undefined) {
  const words = make(
    "div",
    "",
    make("p", "", make("b", "", _("Logik is Mastermind for two.")), " ", translate(tables.titles.tagline)),
    button(_("How to play"), () => showRules(onScreen())),
    learnLink(onScreen()),
  );
  return make("section", { class: "card introduction", "aria-label": _("About the game") }, words, sampleBoard());
}
