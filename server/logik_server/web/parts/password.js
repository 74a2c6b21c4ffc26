/** Asks for the server's password. */

import { askText } from "./controls.js";
import { closed, dialog } from "./dialogs.js";
import { h } from "./dom.js";

/** Nothing works without it, so the question comes back if it is dismissed. @param {string} why */
export async function askPassword(why) {
  let password = "";
  while (!password) {
    /** @param {string} typed */
    const accept = async (typed) => {
      password = typed;
      box.close();
    };
    const box = dialog(
      "Password",
      h("p", "quiet", why),
      askText("Server password", "Enter", accept, { type: "password" }),
    );
    await closed(box);
  }
  return password;
}
