/** Asks for the server's password. */

import { askText } from "./controls.js";
import { closed, insistentDialog } from "./dialogs.js";
import { h } from "./dom.js";

let asked = false;

/** Nothing works without it, so the question comes back if it is dismissed. @param {boolean} refused whether one was tried */
export async function askPassword(refused) {
  const problem = asked ? "That is not this server's password. Try again." : "The server's password has changed.";
  asked = true;
  let password = "";
  while (!password) {
    /** @param {string} typed */
    const accept = async (typed) => {
      password = typed;
      box.close();
    };
    const box = insistentDialog(
      refused ? "Wrong password" : "Password",
      refused ? h("p", { class: "problem", role: "alert" }, problem) : h("p", "quiet", "This server needs a password."),
      askText("Server password", "Enter", accept, { type: "password", "aria-invalid": refused }),
    );
    await closed(box);
  }
  return password;
}
