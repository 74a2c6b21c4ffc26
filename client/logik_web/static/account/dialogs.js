/** Who is playing: taking a name, renaming, switching player, moving to another device, and the server's password. */

import { _, N_, pgettext } from "../game/translation.js";
import { isolated } from "../game/wording.js";
import { allowAgain, forget, knownPlayers } from "../net/players.js";
import { screenStorage } from "../net/storage.js";
import { aroundName, askText, button, commitButton, copyable, form } from "../ui/controls.js";
import { closed, confirmed, dialog, insistentDialog, toast, whileOpen } from "../ui/dialogs.js";
import { keyed, make } from "../ui/dom.js";
import { privateLinkField, tokenIn } from "./private-link.js";

/** @import {Client} from "../net/client.js" */
/** @import {Identity, Prompts} from "../net/connection.js" */
/** @import {Saved} from "../net/players.js" */
/** @import {Attributes, Child} from "../ui/dom.js" */

/** @param {{name: string, tag: string}} player */
export const fullName = ({ name, tag }) => `${isolated(name)}#${tag}`;

/** @param {Saved} saved @param {(who: Identity) => Promise<unknown>} become @param {Child} [beside] */
export const playAs = (saved, become, beside) =>
  form(
    () => become({ token: saved.token }),
    make("div", "inline", make("button", "", aroundName(N_("Play as {name}"), fullName(saved))), beside),
  );

/**
 * The ways for a guest to become somebody on the page itself. What is typed outlasts a reload and a change of language.
 * @param {string} verb @param {(who: Identity) => Promise<unknown>} become @param {Attributes} [attributes]
 */
export function nameForms(verb, become, attributes) {
  const typed = {
    value: screenStorage.get("name", ""),
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => screenStorage.set("name", target.value),
  };
  return [
    ...knownPlayers().map((saved) => keyed(saved.tag, playAs(saved, become))),
    askText(_("Your name"), verb, (name) => become({ name }), { ...typed, ...attributes }),
  ];
}

/** Asks a guest who they are, and says whether there is a player now. @param {Client} client */
export async function ensurePlayer(client) {
  if (client.player) return true;
  /** @param {Identity} who */
  const become = (who) => client.become(who, open).then(() => box.close());
  const saved = knownPlayers().map((each) => playAs(each, become));
  const about = saved.length
    ? _("Or take a name as a new player.")
    : _("There is no sign-up. This browser remembers you.");
  const box = dialog(
    saved.length ? _("Who is playing?") : _("What is your name?"),
    saved,
    make("p", "quiet", about),
    askText(_("Your name"), _("Play"), (name) => become({ name }), { autofocus: true }),
  );
  const open = whileOpen(box);
  await closed(box);
  return Boolean(client.player);
}

/** @param {Client} client */
export function showAccount(client) {
  const { player, token } = client.welcome;
  const done = () => box.close();
  /** @param {Identity} who */
  const become = (who) => client.become(who, open).then(done);
  const others = knownPlayers()
    .filter((each) => each.token !== token)
    .map((each) =>
      playAs(
        each,
        become,
        button(_("Forget"), () => confirmForgetting(each.token, each.name)),
      ),
    );

  /** @param {string} forgotten its token @param {string} name */
  async function confirmForgetting(forgotten, name) {
    done();
    const warning = _("Without its token, nobody can be this player again or finish its matches.");
    if (await confirmed(_("Forget {name} on this browser?", { name: isolated(name) }), warning, _("Forget")))
      forget(forgotten);
  }

  /** @param {string} pasted */
  function adopt(pasted) {
    allowAgain(tokenIn(pasted));
    return become({ token: tokenIn(pasted) });
  }

  const box = dialog(
    player ? _("You are {name}", { name: fullName(player) }) : _("You are a guest"),
    player && askText(_("Name"), _("Rename"), (name) => client.rename(name, open).then(done), { value: player.name }),
    player && make("h3", "", _("Switch player in this tab")),
    others,
    askText(_("New player"), _("Create"), (name) => become({ name }), { placeholder: _("Name"), autofocus: !player }),
    make(
      "details",
      "",
      make("summary", "", _("Use another device, or keep a private link")),
      token && [
        ...privateLinkField(client, ""),
        copyable(_("Your token"), token),
        make("p", "quiet", _("The token is as private as the link. It is what “logik identity import” asks for.")),
      ],
      askText(_("Token from another device"), _("Import"), adopt, { placeholder: _("Token or private link") }),
    ),
    player &&
      token &&
      make(
        "div",
        "buttons",
        commitButton(_("Watch as a guest"), () => become({ guest: true })),
        button(_("Forget this player"), () => confirmForgetting(token, player.name)),
      ),
  );
  const open = whileOpen(box);
}

let askedBefore = false;

/**
 * Nothing works without it, so the question comes back if it is dismissed.
 * @param {boolean} refused whether one was tried
 */
async function askPassword(refused) {
  const problem = askedBefore ? _("That is not this server's password.") : _("The server's password has changed.");
  askedBefore = true;
  let password = "";
  while (!password) {
    /** @param {string} typed */
    const accept = async (typed) => {
      password = typed;
      box.close();
    };
    const box = insistentDialog(() => [
      refused ? _("Wrong password") : _("Password"),
      refused
        ? make("p", { class: "problem", role: "alert" }, problem)
        : make("p", "quiet", _("This server needs a password.")),
      askText(_("Server password"), pgettext("submit a password", "Enter"), accept, {
        type: "password",
        "aria-invalid": refused,
        autofocus: true,
      }),
    ]);
    await closed(box);
  }
  return password;
}

/** @type {Prompts} */
export const CONNECTION_PROMPTS = { askPassword, warn: toast };
