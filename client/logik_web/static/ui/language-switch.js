/** The button that changes the page's language. Whoever needs it may not read the page, so it is a globe. */

import { tables } from "../game/tables.js";
import { _, language } from "../game/translation.js";
import { switchLanguage } from "../net/language.js";
import { commitButton } from "./controls.js";
import { dialog, whileOpen } from "./dialogs.js";
import { icon, labelled, make, stateful } from "./dom.js";

const GLOBE = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0h18M12 3c-5.5 5-5.5 13 0 18c5.5-5 5.5-13 0-18";

export function languageSwitch() {
  const face = [icon(GLOBE), make("span", "word", language().toUpperCase())];
  return commitButton(face, chooseLanguage, { class: "language plain", ...labelled(_("Language")) });
}

function chooseLanguage() {
  let problem = "";

  /** @param {string} code */
  async function choose(code) {
    problem = "";
    if (await switchLanguage(code, open)) box.close();
    else problem = _("That language could not be loaded. Check the connection, and try again.");
  }

  const choices = Object.entries(tables.languages).map(([code, name]) => {
    const current = code === language();
    const attributes = { class: "large", lang: code, translate: "no", "aria-pressed": current, autofocus: current };
    return commitButton(name, () => choose(code), attributes);
  });
  const problemLine = stateful(() => () => make("p", { class: "problem", role: "alert" }, problem));
  const box = dialog(_("Language"), choices, problemLine());
  box.classList.add("languages");
  const open = whileOpen(box);
}
