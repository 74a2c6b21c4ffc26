/** What the button with one's name opens. */

import { _ } from "../game/translation.js";
import { root } from "../net/address.js";
import { knownPlayers } from "../net/players.js";
import { commitButton } from "../ui/controls.js";
import { actionButton, dialog, whileOpen } from "../ui/dialogs.js";
import { make } from "../ui/dom.js";
import { showDevices } from "./devices.js";
import { askName, fullName, playAs, waysBack } from "./dialogs.js";
import { askToForget } from "./forgetting.js";
import { waysIn } from "./ways-in.js";

/** @import {Client} from "../net/client.js" */
/** @import {Identity} from "../net/connection.js" */
/** @import {Saved} from "../net/players.js" */

/** @param {Client} client */
export function showAccount(client) {
  const { player, token } = client.welcome;
  const own = player && token ? { token, name: player.name, tag: player.tag } : null;
  const done = () => box.close();
  /** @param {Identity} who */
  const become = (who) => client.become(who, open).then(done);
  /** @param {string} label @param {Saved} saved */
  const forgetButton = (label, saved) => actionButton(label, (signal) => askToForget(client, saved, signal));
  const others = knownPlayers()
    .filter((each) => each.token !== token)
    .map((each) => make("div", "inline", playAs(each, become), forgetButton(_("Forget"), each)));

  /** @param {Saved} saved */
  const ownPart = (saved) => [
    askName(client, _("Name"), _("Rename"), (name) => client.rename(name, open).then(done), { value: saved.name }),
    make("a", { href: new URL(`p/${saved.tag}`, root).href, onclick: done }, _("Your profile and blocked players")),
    make(
      "div",
      "actions",
      ...waysIn(client, saved.token),
      actionButton(_("Your devices"), (signal) => showDevices(client, saved, signal)),
    ),
    make("h3", "", _("Switch player in this tab")),
  ];

  const box = dialog(
    own ? _("You are {name}", { name: fullName(own) }) : _("You are a guest"),
    own && ownPart(own),
    others,
    askName(client, _("New player"), _("Create"), (name) => become({ name }), {
      placeholder: _("Name"),
      autofocus: !own,
    }),
    waysBack(client, become),
    own &&
      make(
        "div",
        "buttons",
        commitButton(_("Watch as a guest"), () => become({ guest: true })),
        forgetButton(_("Forget this player"), own),
      ),
  );
  const open = whileOpen(box);
}
