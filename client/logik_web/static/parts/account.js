/** Who is playing: taking a name, renaming, switching player, and moving a player between devices. */

import { isolated } from "../game/wording.js";
import { allowAgain, forget, knownPlayers } from "../net/players.js";
import { tokenIn } from "../net/private-link.js";
import { askText, button, copyable, form } from "./controls.js";
import { closed, confirmed, dialog, whileOpen } from "./dialogs.js";
import { h } from "./dom.js";
import { privateLinkField } from "./keeping.js";

/** @import {Client} from "../net/client.js" */
/** @import {Who} from "../net/hello.js" */
/** @import {Saved} from "../net/players.js" */
/** @import {Child} from "./dom.js" */

/** @param {{name: string, tag: string}} player */
export const fullName = ({ name, tag }) => `${isolated(name)}#${tag}`;

/** @param {Saved} saved @param {(who: Who) => Promise<unknown>} become @param {Child} [beside] */
export const playAs = (saved, become, beside) =>
  form(
    () => become({ token: saved.token }),
    h("div", "inline", h("button", "wide", `Play as ${fullName(saved)}`), beside),
  );

/** Asks a guest who they are, and says whether there is a player now. @param {Client} client */
export async function named(client) {
  if (client.player) return true;
  /** @param {Who} who */
  const become = (who) => client.become(who, open).then(() => box.close());
  const saved = knownPlayers().map((each) => playAs(each, become));
  const about = saved.length ? "Or take a name as a new player." : "There is no sign-up. This browser remembers you.";
  const box = dialog(
    saved.length ? "Who is playing?" : "What is your name?",
    saved,
    h("p", "quiet", about),
    askText("Your name", "Play", (name) => become({ name }), { autofocus: true }),
  );
  const open = whileOpen(box);
  await closed(box);
  return Boolean(client.player);
}

/** @param {Client} client */
export function showAccount(client) {
  const { player, token } = client.welcome;
  const done = () => box.close();
  /** @param {Who} who */
  const become = (who) => client.become(who, open).then(done);
  const others = knownPlayers()
    .filter((each) => each.token !== token)
    .map((each) =>
      playAs(
        each,
        become,
        button("Forget", () => leave(each.token, each.name)),
      ),
    );

  /** @param {string} leaving @param {string} name */
  async function leave(leaving, name) {
    done();
    const warning = "Without its token, nobody can be this player again or finish its matches.";
    if (await confirmed(`Forget ${isolated(name)} on this browser?`, warning, "Forget")) forget(leaving);
  }

  /** @param {string} pasted */
  function adopt(pasted) {
    allowAgain(tokenIn(pasted));
    return become({ token: tokenIn(pasted) });
  }

  const box = dialog(
    player ? `You are ${fullName(player)}` : "You are a guest",
    player && askText("Name", "Rename", (name) => client.rename(name, open).then(done), { value: player.name }),
    player && h("h3", "", "Switch player in this tab"),
    others,
    askText("New player", "Create", (name) => become({ name }), { placeholder: "Name", autofocus: !player }),
    h(
      "details",
      "",
      h("summary", "", "Use another device, or keep a private link"),
      token && [
        ...privateLinkField(client, ""),
        copyable("Your token", token),
        h("p", "quiet", "The token is as private as the link. It is what “logik identity import” asks for."),
      ],
      askText("Token from another device", "Import", adopt, { placeholder: "Token or private link" }),
    ),
    player &&
      token &&
      h(
        "div",
        "buttons",
        button("Watch as a guest", () => become({ guest: true })),
        button("Forget this player", () => leave(token, player.name)),
      ),
  );
  const open = whileOpen(box);
}
