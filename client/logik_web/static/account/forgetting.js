/** Forgetting a player on this browser, which signs it out on the server. */

import { _ } from "../game/translation.js";
import { isolated } from "../game/wording.js";
import { forget, knownPlayer } from "../net/players.js";
import { Refusal } from "../net/socket.js";
import { commitButton } from "../ui/controls.js";
import { actionButton, closeDialogs, nextDialog } from "../ui/dialogs.js";
import { make } from "../ui/dom.js";
import { deviceSummary } from "./device-summary.js";
import { waysIn } from "./ways-in.js";

/** @import {Device} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */
/** @import {Saved} from "../net/players.js" */
/** @import {Child} from "../ui/dom.js" */

const MOST_LISTED = 3;

/** @param {Client} client @param {Saved} saved @param {AbortSignal} signal */
export async function askToForget(client, { token, name }, signal) {
  const title = _("Forget {name} on this browser?", { name: isolated(name) });
  try {
    const { devices } = await client.attemptAs(token, "devices", {}, signal);
    nextDialog(title, ...question(client, token, devices));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    nextDialog(
      title,
      make("p", "problem", error.message),
      make("p", "", _("This browser cannot be signed out now. It can only drop its token, and any copy stays valid.")),
      make("p", "", _("Without another device or a recovery code, only the host can bring this player back.")),
      answers(actionButton(_("Forget only here"), async () => finish(token), "danger")),
    );
  }
}

/** @param {Client} client @param {string} token @param {Device[]} devices */
function question(client, token, [own, ...rest]) {
  const others = rest.filter((each) => each.last_seen !== null);
  const mayBeElsewhere = own.shared || !knownPlayer(token)?.isOwn;
  /** @param {"sign_out" | "unsubscribe"} type @param {object} fields */
  const after = (type, fields) => async (/** @type {AbortSignal} */ signal) => {
    await client.attemptAs(token, type, fields, signal);
    finish(token);
  };
  const verb = mayBeElsewhere ? _("Sign out everywhere") : _("Forget");
  return [
    others.length > 0 ? remaining(others) : lastWay(client, token),
    mayBeElsewhere &&
      make(
        "p",
        "",
        _("Other browsers, programs or private links may have this token. Should it stop working there too?"),
      ),
    own.recovery &&
      make(
        "p",
        "",
        _("Your recovery code was made here, so it stops working too, unless you choose “Forget only here”."),
      ),
    answers(
      (mayBeElsewhere || own.recovery) && actionButton(_("Forget only here"), after("unsubscribe", {})),
      actionButton(verb, after("sign_out", { device: own.device }), "danger"),
    ),
  ];
}

/** @param {Device[]} others */
function remaining(others) {
  const rows = others.slice(0, MOST_LISTED).map((each) => make("li", "", deviceSummary(each)));
  return [
    make("p", "", _("Make sure that you still have one of this player's other devices:")),
    make("ul", "stack", rows),
  ];
}

/** @param {Client} client @param {string} token */
function lastWay(client, token) {
  const warning = _("This player has no other device, so their name, rating and matches may be lost for good.");
  return [make("p", "problem", warning), make("div", "actions", waysIn(client, token))];
}

/** @param {...Child} buttons */
const answers = (...buttons) => make("div", "buttons", commitButton(_("Cancel"), closeDialogs), ...buttons);

/** @param {string} token */
function finish(token) {
  closeDialogs();
  forget(token);
}
