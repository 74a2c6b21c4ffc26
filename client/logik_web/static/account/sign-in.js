/** What comes before the other screens: settling who a tab is, and saying so if the server will not have them. */

import { _, N_ } from "../game/translation.js";
import { isolated } from "../game/wording.js";
import { matchHere } from "../net/address.js";
import { loaded } from "../net/loading.js";
import {
  forget,
  isForgotten,
  knownPlayer,
  knownPlayers,
  lastToken,
  makeCurrent,
  ownToken,
  playerTagged,
  savedIn,
} from "../net/players.js";
import { orRefusal, Refusal } from "../net/socket.js";
import { aroundName, button, card, commitButton } from "../ui/controls.js";
import { toast } from "../ui/dialogs.js";
import { make, mount } from "../ui/dom.js";
import { dropLink, redeem, takeLink } from "./codes.js";
import { fullName, playAs, waysBack } from "./dialogs.js";

/** @import {Identity} from "../net/connection.js" */
/** @import {Saved} from "../net/players.js" */
/** @import {Child, Described} from "../ui/dom.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {string} token or "" for a guest @returns {Identity} */
export const identityOf = (token) => (token ? { token } : { guest: true });

/**
 * Gives a token, or "" for a guest. It asks wherever a guess could uncover a code or displace a player.
 * @param {ScreenContext} context
 */
export async function chooseToken(context) {
  const secret = takeLink();
  if (secret) {
    const linked = await useLink(context, secret);
    dropLink();
    if (linked) return linked;
  }
  const own = ownToken();
  if (own !== null) return own;
  const seated = await savedPlayersSeated(context);
  if (seated.length < 2) return lastToken();
  return ask(context, (answer) =>
    card(
      _("Who is playing in this tab?"),
      make("p", "", _("Both players of this match are saved on this device.")),
      seated.map((each) => answer(aroundName(N_("Play as {name}"), fullName(each)), each.token)),
      answer(_("Watch as a guest"), ""),
    ),
  );
}

/** A tab that the service worker opens is told whose notification it was. */
export function takeNotifiedPlayer() {
  const tag = /^#as=(\w+)$/.exec(location.hash)?.[1];
  if (!tag) return;
  history.replaceState(null, "", location.pathname);
  const saved = playerTagged(tag);
  if (saved) makeCurrent(saved.token);
}

/** Gives the token that it leads to, or "". @param {ScreenContext} context @param {string} secret */
async function useLink(context, secret) {
  if (isForgotten(secret)) {
    toast(_("This browser has used that link before, and does not sign in with it again."), { lasting: true });
    return "";
  }
  const present = ownToken() || lastToken();
  if (present === secret) return secret;
  if (present && !(await askToSwitch(context, present, secret))) return "";
  const token = await orRefusal(redeem(context.client, secret, context.signal));
  if (!(token instanceof Refusal)) return token;
  const problem = make("p", "", isolated(token.message));
  return ask(context, (answer) => card(_("This link does not work"), problem, answer(_("Go on without it"), "")));
}

/**
 * Only using a code tells whose it is, so the question comes first.
 * @param {ScreenContext} context @param {string} present @param {string} secret
 */
function askToSwitch(context, present, secret) {
  const saved = knownPlayer(present);
  return ask(context, (answer) =>
    card(
      _("Switch player?"),
      make("p", "", _("This link may work only once. Do not use it here if it is meant for another device.")),
      make("p", "", _("This browser already has a player, who stays saved either way.")),
      answer(_("Use the link"), secret),
      answer(saved ? aroundName(N_("Stay {name}"), fullName(saved)) : _("Stay as you are"), ""),
    ),
  );
}

/** Those who still have a secret to keep in the match at this address. @param {ScreenContext} context */
async function savedPlayersSeated({ client, signal }) {
  if (!matchHere() || knownPlayers().length < 2) return [];
  const { follow } = await loaded(import("../net/match.js"));
  try {
    const { state } = await client.visit({ guest: true }, (visitor) => follow(visitor, matchHere(), signal), signal);
    return state.result ? [] : savedIn(state);
  } catch (error) {
    if (error instanceof Refusal && error.code === "no_such_match") return [];
    throw error;
  }
}

/**
 * Gives the token of the answer that is pressed. None has the focus, so none is given by a stray key.
 * @param {ScreenContext} context @param {(answer: (label: Child, token: string) => Described) => Described} question
 * @returns {Promise<string>}
 */
function ask({ main, signal }, question) {
  const asking = new AbortController();
  signal.addEventListener("abort", () => asking.abort());
  return new Promise((resolve) => {
    /** @param {Child} label @param {string} token */
    const answer = (label, token) => commitButton(label, () => resolve(token));
    mount(main, () => make("div", "column one-card", question(answer)), asking.signal);
  }).finally(() => asking.abort());
}

/**
 * It stays until the person acts. A token is dropped only if the server said that it was signed out, since one that is
 * merely unknown may work again.
 * @param {ScreenContext} context @param {Refusal} refusal @param {string} token who was refused
 */
export function refusedScreen({ client, main, signal }, refusal, token) {
  const saved = knownPlayer(token);
  if (refusal.code === "signed_out") forget(token);
  /** @param {Identity} who */
  const become = (who) => client.become(who, signal);
  /** @param {string} marked */
  const reason = (marked) =>
    make("p", { role: "alert" }, saved ? aroundName(marked, fullName(saved)) : refusal.message);
  const reload = () => button(_("Reload"), () => location.reload());

  /** @param {Saved} player */
  const askToForget = async (player) => (await loaded(import("./forgetting.js"))).askToForget(client, player, signal);

  function waysOn() {
    const others = knownPlayers().filter((each) => each.token !== token);
    const guest = commitButton(_("Watch as a guest"), () => become({ guest: true }));
    return [...others.map((each) => playAs(each, become)), guest];
  }

  const ended = () =>
    card(_("The connection has ended"), make("p", { role: "alert" }, isolated(refusal.message)), reload());

  const banned = () =>
    card(
      _("You are banned"),
      reason(N_("The host has banned {name} from this server.")),
      make("p", "", _("This player cannot play or chat here until the host lifts the ban.")),
      waysOn(),
    );

  const signedOut = () =>
    card(
      _("You are signed out"),
      reason(N_("This browser can no longer play as {name}.")),
      waysBack(client, become, true),
      waysOn(),
    );

  const unknown = () =>
    card(
      _("You are not signed in"),
      reason(N_("The server does not accept this browser as {name}. It may have been signed out from another device.")),
      waysBack(client, become, true),
      waysOn(),
      reload(),
      saved && commitButton(_("Forget this player"), () => askToForget(saved)),
    );

  function view() {
    if (isForgotten(token)) return signedOut();
    if (refusal.code === "bad_token") return unknown();
    return refusal.code === "banned" ? banned() : ended();
  }
  mount(main, () => make("div", "column one-card", view()), signal);
}
