/** A player's devices, and signing one out. */

import { _ } from "../game/translation.js";
import { joined } from "../game/wording.js";
import { actionButton, closeDialogs, confirmed, nextDialog } from "../ui/dialogs.js";
import { make } from "../ui/dom.js";
import { untilNavigation } from "../ui/navigation.js";
import { deviceName, deviceSummary } from "./device-summary.js";
import { askToForget } from "./forgetting.js";
import { waysIn } from "./ways-in.js";

/** @import {Client} from "../net/client.js" */
/** @import {Saved} from "../net/players.js" */

/** @param {Client} client @param {Saved} saved @param {AbortSignal} signal */
export async function showDevices(client, saved, signal) {
  const { devices } = await client.attemptAs(saved.token, "devices", {}, signal);
  const rows = devices.map((each) => {
    const signOut = actionButton(_("Sign out"), (open) =>
      each.current ? askToForget(client, saved, open) : askToSignOut(client, saved, each),
    );
    return make("li", "inline", deviceSummary(each), signOut);
  });
  nextDialog(
    _("Your devices"),
    make("ul", "stack", rows),
    !devices.some((each) => each.recovery) && make("p", "", _("You have no recovery code.")),
    make("div", "actions", waysIn(client, saved.token)),
  );
}

/** @param {Client} client @param {Saved} saved @param {Device} other */
async function askToSignOut(client, saved, other) {
  closeDialogs();
  const consequence = joined(
    " ",
    _("It will need a new link or code to play as you again."),
    other.shared && _("So will every browser, program and private link that has the same token."),
    other.recovery && _("Your recovery code was made there, and stops working too. You can then get a new one."),
  );
  if (await confirmed(_("Sign out {device}?", { device: deviceName(other) }), consequence, _("Sign out"))) {
    await client.attemptAs(saved.token, "sign_out", { device: other.device }, untilNavigation());
  }
  await showDevices(client, saved, untilNavigation());
}
