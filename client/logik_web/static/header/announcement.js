/** The host's word to everyone. It shows until it expires or is closed. */

import { _ } from "../game/translation.js";
import { isolated } from "../game/wording.js";
import { button, commitButton } from "../ui/controls.js";
import { dialog } from "../ui/dialogs.js";
import { make, redraw } from "../ui/dom.js";

/** @import {Client} from "../net/client.js" */
/** @import {tabStorage} from "../net/storage.js" */

const NONE = { text: "", until: 0 };

/** Gives the view. @param {Client} client @param {typeof tabStorage} storage remembers which one was closed */
export function announcement(client, storage) {
  let shown = NONE;
  let expiry = 0;

  function hide() {
    shown = NONE;
    redraw();
  }

  function close() {
    storage.set("closed announcement", shown);
    hide();
  }

  client.listen((heard) => {
    // One that still holds follows each welcome.
    if (heard.type === "connected" && heard.welcome) hide();
    if (heard.type !== "announcement") return;
    const closed = storage.get("closed announcement", NONE);
    if (heard.text === closed.text && Date.now() < closed.until) return hide();
    shown = { text: heard.text, until: Date.now() + 1000 * heard.expires_in };
    clearTimeout(expiry);
    expiry = setTimeout(hide, 1000 * heard.expires_in);
  });

  return () => {
    const text = isolated(shown.text);
    const readAll = () => dialog(_("Announcement"), make("p", "", text));
    const contents = [
      button(_("From the host: {text}", { text }), readAll),
      commitButton("×", close, { "aria-label": _("Close") }),
    ];
    return make("div", { class: "from-host", role: "status" }, text && contents);
  };
}
