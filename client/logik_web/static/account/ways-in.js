/** The codes that let another browser be this player: one that adds a device now, and one to write down. */

import { _, date, number } from "../game/translation.js";
import { copyable } from "../ui/controls.js";
import { actionButton, closeDialogs, confirmed, nextDialog } from "../ui/dialogs.js";
import { make } from "../ui/dom.js";
import { onlyOnThisMachine, qrCode } from "../ui/shared-link.js";
import { recoveryOffer } from "./codes.js";

/** @import {Client} from "../net/client.js" */

/** @param {Client} client @param {string} token */
export const waysIn = (client, token) => [
  actionButton(_("Add a device"), (signal) => showLink(client, token, signal)),
  actionButton(_("Recovery code"), (signal) => showRecoveryCode(client, token, signal)),
];

/** @param {string} label @param {string} code */
const codeField = (label, code) => make("div", "whole-code", copyable(label, code));

/** @param {Client} client @param {string} token @param {AbortSignal} signal */
async function showLink(client, token, signal) {
  const { code, expires_in } = await client.attemptAs(token, "link", {}, signal);
  const shared = client.sharedRoot;
  const link = `${client.site}#player=${code}`;
  const lifetime = {
    minutes: number(Math.round(expires_in / 60), { style: "unit", unit: "minute", unitDisplay: "long" }),
    time: date(Date.now() / 1000 + expires_in, { timeStyle: "short" }),
  };
  const advice = make("p", "", _("Open the link on the other device, or type the code under “Played here before?”."));
  nextDialog(
    _("Add a device"),
    make("div", "beside-qr-code", shared && qrCode(client, link), advice),
    copyable(_("One-time link"), link),
    !shared && make("p", "quiet", onlyOnThisMachine()),
    codeField(_("One-time code"), code),
    make("p", "", _("It works once, for {minutes}: until {time}. Whoever uses it can play as you.", lifetime)),
  );
}

/** @param {Client} client @param {string} token @param {AbortSignal} signal */
export async function showRecoveryCode(client, token, signal) {
  const { devices } = await client.attemptAs(token, "devices", {}, signal);
  if (devices.some((each) => each.recovery)) {
    closeDialogs();
    const consequence = _("The one that you have cannot be shown again. It stops working if you replace it.");
    if (!(await confirmed(_("Replace your recovery code?"), consequence, _("Replace")))) return;
  }
  // The old code ends with this request, so it is sent until the new one is here.
  const ask = (/** @type {Client} */ asker) => asker.request("recovery");
  const { code } = await (token === client.welcome.token ? ask(client) : client.visit({ token }, ask));
  recoveryOffer.isShown = false;
  const box = nextDialog(
    _("Write this code down"),
    make("p", "", _("A browser can forget you, as Safari does after 7 days away. This code brings you back.")),
    codeField(_("Your recovery code"), code),
    make("p", "", _("Type it under “Played here before?”, on any device. Keep it secret: it is shown only now.")),
    make("p", "quiet", _("It works until you replace it, or sign this device out.")),
  );
  box.classList.add("shown-once");
}
