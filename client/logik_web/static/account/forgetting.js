/** Forgetting a player on this browser, which signs it out on the server. */

import { _ } from "../game/translation.js";
import { isolated } from "../game/wording.js";
import { ownEndpoint } from "../net/notifications.js";
import { forget, knownPlayer } from "../net/players.js";
import { orRefusal, Refusal } from "../net/socket.js";
import { commitButton } from "../ui/controls.js";
import { actionButton, closeDialogs, nextDialog } from "../ui/dialogs.js";
import { make } from "../ui/dom.js";
import { deviceSummary } from "./device-summary.js";
import { waysIn } from "./ways-in.js";

/** @import {Client} from "../net/client.js" */
/** @import {Saved} from "../net/players.js" */
/** @import {Child} from "../ui/dom.js" */

const MOST_LISTED = 3;

/** @param {Client} client @param {Saved} saved @param {AbortSignal} signal */
export async function askToForget(client, { token, name }, signal) {
  const title = _("Forget {name} on this browser?", { name: isolated(name) });
  const reply = await orRefusal(client.attemptAs(token, "devices", {}, signal));
  if (!(reply instanceof Refusal)) return nextDialog(title, ...question(client, token, reply.devices));
  return nextDialog(
    title,
    make("p", "problem", reply.message),
    make("p", "", _("This browser cannot be signed out now. It can only drop its token, and any copy stays valid.")),
    make("p", "", _("Without another device or a recovery code, only the host can bring this player back.")),
    answers(actionButton(_("Forget only here"), async () => finish(token), "danger")),
  );
}

/** @param {Client} client @param {string} token @param {Device[]} devices */
function question(client, token, [own, ...rest]) {
  const others = rest.filter((each) => each.last_seen !== null);
  const mayBeElsewhere = own.shared || !knownPlayer(token)?.isOwn;

  /** @param {AbortSignal} signal */
  async function keepToken(signal) {
    await client.attemptAs(token, "unsubscribe", { endpoint: await ownEndpoint() }, signal);
    finish(token);
  }

  /** @param {AbortSignal} signal */
  async function signOut(signal) {
    await client.attemptAs(token, "sign_out", { device: own.device }, signal);
    finish(token);
  }

  const elsewhere = _(
    "Other browsers, programs or private links may have this token. Should it stop working there too?",
  );
  const asked = mayBeElsewhere && make("p", "", elsewhere);
  if (own.recovery) {
    return [
      make("p", "", _("Your recovery code can bring you back. It was made here, so signing out cancels it.")),
      others.length > 0 ? remaining(others) : make("p", "problem", _("This player has no other device.")),
      asked,
      answers(
        actionButton(_("Forget, and keep my code"), keepToken, "primary"),
        actionButton(mayBeElsewhere ? _("Sign out everywhere") : _("Sign out, and cancel the code"), signOut, "danger"),
      ),
    ];
  }
  const warning = _("This player has no other device, so their name, rating and matches may be lost for good.");
  return [
    others.length > 0 ? remaining(others) : make("p", "problem", warning),
    !others.some((each) => each.recovery) && make("div", "actions", waysIn(client, token)),
    asked,
    answers(
      mayBeElsewhere && actionButton(_("Forget only here"), keepToken),
      actionButton(mayBeElsewhere ? _("Sign out everywhere") : _("Forget"), signOut, "danger"),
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

/** @param {...Child} buttons */
const answers = (...buttons) => make("div", "buttons", commitButton(_("Cancel"), closeDialogs), ...buttons);

/** @param {string} token */
function finish(token) {
  closeDialogs();
  forget(token);
}
