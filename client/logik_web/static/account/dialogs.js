/** Asks who is playing: a saved player, a new name, or one of the ways back. And the server's password. */

import { _, N_, pgettext, translateAround } from "../game/translation.js";
import { isolated } from "../game/wording.js";
import { knownPlayers } from "../net/players.js";
import { orRefusal, ownRefusal, Refusal } from "../net/socket.js";
import { screenStorage } from "../net/storage.js";
import { aroundName, askText, form } from "../ui/controls.js";
import { closed, dialog, insistentDialog, toast, whileOpen } from "../ui/dialogs.js";
import { keyed, make, stateful } from "../ui/dom.js";
import { untilNavigation } from "../ui/navigation.js";
import { holdsSecret, redeem, secretIn } from "./codes.js";

/** @import {Client} from "../net/client.js" */
/** @import {Identity, Prompts} from "../net/connection.js" */
/** @import {Saved} from "../net/players.js" */
/** @import {Attributes} from "../ui/dom.js" */

/** @typedef {(who: Identity) => Promise<unknown>} Become */

const NAMESAKE = N_("{name} already plays here. If that is you, choose “Played here before?”.");

/** @param {{name: string, tag: string}} player */
export const fullName = ({ name, tag }) => `${isolated(name)}#${tag}`;

/** @param {Saved} saved @param {Become} become */
export function playAs(saved, become) {
  const label = aroundName(N_("Play as {name}"), fullName(saved));
  const choice = form(() => become({ token: saved.token }), make("button", "", label));
  return keyed(saved.tag, choice);
}

/** Somebody else who has this name, if the server will say. @param {Client} client @param {string} name */
async function namesake(client, name) {
  const found = await orRefusal(client.attempt("players", { name }, untilNavigation()));
  if (found instanceof Refusal && found.code === "offline") throw found;
  if (found instanceof Refusal) return undefined;
  // It also finds a player by their tag.
  return found.players.find(({ id, tag }) => id !== client.player?.id && tag !== name.toLowerCase());
}

/** Given a name which somebody has, it says so. A button goes on, since Enter may be pressed twice. */
export const askName = stateful(() => {
  let taken = "";
  /**
   * @param {Client} client @param {string} label @param {string} verb
   * @param {(name: string) => Promise<unknown>} take @param {Attributes} attributes
   */
  return (client, label, verb, take, attributes) => {
    /** @param {string} typed */
    async function check(typed) {
      const name = typed.trim();
      if (holdsSecret(name)) throw ownRefusal("bad_name", N_("That is a code. It goes under “Played here before?”."));
      const other = await namesake(client, name);
      taken = other ? name : "";
      if (!other) return take(typed);
      throw ownRefusal("namesake", NAMESAKE, { name: isolated(other.name) });
    }
    const goOn = taken && form(() => take(taken), make("button", "", aroundName(N_("I am another {name}"), taken)));
    return make("div", "stack", askText(label, verb, check, attributes), goOn);
  };
});

/** @param {Client} client @param {Become} become @param {boolean} [open] */
export function waysBack(client, become, open = false) {
  /** @param {string} pasted */
  const signIn = async (pasted) => become({ token: await redeem(client, secretIn(pasted), untilNavigation()) });
  const command = make("code", "", "logik players link");
  const ways = [
    _("On a device where you still play, press your name and then “Add a device”."),
    _("Or use the recovery code that you wrote down."),
    translateAround(N_("Or ask the host for a link, which they get with {command}"), { command }),
  ].map((way) => make("li", "", way));
  return make(
    "details",
    { class: "ways-back", open },
    make("summary", "", _("Played here before?")),
    make("ul", "", ways),
    askText(_("Code, link or token"), _("Sign in"), signIn, { autocapitalize: "none", autocorrect: "off" }),
  );
}

/**
 * The ways for a guest to become somebody on the page itself. What is typed outlasts a reload and a change of language.
 * Taking a name draws the screen anew, so `next` is given a signal that outlasts that.
 * @param {Client} client @param {string} verb
 * @param {{next?: (staying: AbortSignal) => unknown, takesFocus?: boolean}} options
 */
export function nameForms(client, verb, { next, takesFocus }) {
  /** @param {Identity} who */
  async function become(who) {
    const staying = untilNavigation();
    await client.become(who, staying);
    await next?.(staying);
  }
  /** @type {Attributes} */
  const typed = {
    value: screenStorage.get("name", ""),
    oninput: ({ target }) => screenStorage.set("name", target.value),
    whenCreated: (input) => takesFocus && input.focus(),
  };
  return [
    ...knownPlayers().map((saved) => playAs(saved, become)),
    askName(client, _("Your name"), verb, (name) => become({ name }), typed),
    waysBack(client, become),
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
    askName(client, _("Your name"), _("Play"), (name) => become({ name }), { autofocus: true }),
    waysBack(client, become),
  );
  const open = whileOpen(box);
  await closed(box);
  return Boolean(client.player);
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
    const box = insistentDialog(
      refused ? _("Wrong password") : _("Password"),
      refused
        ? make("p", { class: "problem", role: "alert" }, problem)
        : make("p", "quiet", _("This server needs a password.")),
      askText(_("Server password"), pgettext("submit a password", "Enter"), accept, {
        type: "password",
        "aria-invalid": refused,
        autofocus: true,
      }),
    );
    await closed(box);
  }
  return password;
}

/** @type {Prompts} */
export const CONNECTION_PROMPTS = { askPassword, warn: toast };
