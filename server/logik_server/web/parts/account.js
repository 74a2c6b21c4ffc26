/** Who is playing: taking a name, renaming, switching player, and moving a player between devices. */

import { isolated } from "../game/wording.js";
import { forget, knownPlayers } from "../net/players.js";
import { askText, button, copyable, form } from "./controls.js";
import { closed, confirmed, dialog } from "./dialogs.js";
import { h } from "./dom.js";

/** @import {Client} from "../net/client.js" */

/** Asks a guest for a name, and says whether there is a player now. @param {Client} client */
export async function named(client) {
  if (client.player) return true;
  const box = dialog(
    "What is your name?",
    h("p", "quiet", "There is no sign-up. This browser remembers you."),
    askText("Your name", "Play", (name) => client.become({ name }).then(() => box.close())),
  );
  await closed(box);
  return Boolean(client.player);
}

/** @param {Client} client */
export function showAccount(client) {
  const { player, token } = client.welcome;
  const done = () => box.close();
  const others = knownPlayers()
    .filter((each) => each.token !== token)
    .map((each) =>
      form(
        () => client.become({ token: each.token }).then(done),
        h(
          "div",
          "inline",
          h("button", "wide", `Play as ${isolated(each.name)}#${each.tag}`),
          button("Forget", () => leave(each.token, each.name)),
        ),
      ),
    );

  /** @param {string} leaving @param {string} name */
  async function leave(leaving, name) {
    done();
    const warning = "Without its token, nobody can be this player again or finish its matches.";
    if (!(await confirmed(`Forget ${isolated(name)} on this browser?`, warning, "Forget"))) return;
    forget(leaving);
    if (leaving === token) await client.become({ guest: true });
  }

  const box = dialog(
    player ? `You are ${isolated(player.name)}#${player.tag}` : "You are a guest",
    player && askText("Name", "Rename", (name) => client.rename(name).then(done), { value: player.name }),
    player && h("h3", "", "Switch player in this tab"),
    others,
    askText("New player", "Create", (name) => client.become({ name }).then(done), { placeholder: "Name" }),
    h(
      "details",
      "",
      h("summary", "", "Use another device"),
      token && [
        h(
          "p",
          "quiet",
          "Anyone with this token can play as you. Paste it here on the other device, or into “logik identity import”.",
        ),
        copyable("Your token", token),
      ],
      askText("Token from another device", "Import", (pasted) => client.become({ token: pasted.trim() }).then(done)),
    ),
    player &&
      token &&
      h(
        "div",
        "buttons",
        button("Watch as a guest", () => client.become({ guest: true }).then(done)),
        button("Forget this player", () => leave(token, player.name)),
      ),
  );
}
