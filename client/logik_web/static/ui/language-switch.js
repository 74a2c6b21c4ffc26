/** The button that changes the page's language. Whoever needs it may not read the page, so it is a globe. */

import { tables } from "../game/tables.js";
import { _, language } from "../game/translation.js";
import { switchLanguage } from "../net/language.js";
import { dialog, whileOpen } from "./dialogs.js";
import { button } from "./old-controls.js";
import { icon, make } from "./old-dom.js";

const GLOBE = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0h18M12 3c-5.5 5-5.5 13 0 18c5.5-5 5.5-13 0-18";

export function languageSwitch() {
  const label = _("Language");
  const face = [icon(GLOBE), make("span", "word", language().toUpperCase())];
  return button(face, chooseLanguage, { class: "plain language", "aria-label": label, title: label });
}

function chooseLanguage() {
  const problem = make("p", { class: "problem", role: "alert" });

  /** @param {string} code */
  async function choose(code) {
    problem.textContent = "";
    if (await switchLanguage(code, open)) {
      box.close();
      // Closing would leave the focus on a button that the new screen does not have.
      document.querySelector("main")?.focus({ preventScroll: true });
    } else problem.textContent = _("That language could not be loaded. Check the connection, and try again.");
  }

  const choices = Object.entries(tables.languages).map(([code, name]) => {
    const current = code === language();
    return button(name, () => choose(code), {
      class: "large",
      lang: code,
      "aria-pressed": current,
      autofocus: current,
    });
  });
  const box = dialog(_("Language"), choices, problem);
  box.classList.add("languages");
  const open = whileOpen(box);
}
