/** Reporting somebody who was met in a match. It asks whom only if there is a choice. */

import { _ } from "../../game/translation.js";
import { taggedName } from "../../game/wording.js";
import { commitButton } from "../../ui/controls.js";
import { closed, dialog } from "../../ui/dialogs.js";
import { make } from "../../ui/dom.js";
import { report } from "../../ui/report.js";

/** @import {Chat} from "./chat.js" */

/** @param {Chat} chat @param {string} [reason] */
export async function reportChat(chat, reason) {
  const { others } = chat;
  const player = others.length === 1 ? others[0] : await chooseAmong(others);
  if (player) await report(chat.client, player, chat.evidenceOn(player), reason);
}

/** @param {Player[]} players */
async function chooseAmong(players) {
  const choices = players.map((player) =>
    commitButton(make("span", { translate: "no" }, taggedName(player)), () => box.close(player.id)),
  );
  const about = make("p", "quiet", _("The host gets their name and this chat."));
  const box = dialog(_("Report whom?"), about, make("div", "choices awards", choices));
  const chosen = await closed(box);
  return players.find(({ id }) => id === chosen);
}
