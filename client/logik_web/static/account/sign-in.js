/** What comes before the other screens: settling who a tab is, and saying so if the server will not have them. */

import { _, N_ } from "../game/translation.js";
import { isolated } from "../game/wording.js";
import { matchHere } from "../net/address.js";
import { Client } from "../net/client.js";
import { loaded } from "../net/loading.js";
import { allowAgain, knownPlayer, knownPlayers, lastToken, ownToken } from "../net/players.js";
import { Refusal } from "../net/socket.js";
import { aroundName, button, card, commitButton } from "../ui/controls.js";
import { make, mount } from "../ui/dom.js";
import { CONNECTION_PROMPTS, fullName, playAs } from "./dialogs.js";

/** @import {Identity} from "../net/connection.js" */
/** @import {Child, Described} from "../ui/dom.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {string} token or "" for a guest @returns {Identity} */
export const identityOf = (token) => (token ? { token } : { guest: true });

/**
 * Gives a token, or "" for a guest. It asks wherever a guess could uncover a code or displace a player.
 * @param {ScreenContext} context @param {string} linked the token of the private link that led here, or ""
 */
export async function chooseToken(context, linked) {
  if (linked && (await acceptedLink(context, linked))) {
    allowAgain(linked);
    return linked;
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

/** Gives its token back, or "" if it is turned down. @param {ScreenContext} context @param {string} linked */
async function acceptedLink(context, linked) {
  const present = ownToken() || lastToken();
  if (present === linked) return linked;
  try {
    const player = await lookUp(context, linked, async (visitor) => visitor.player);
    if (!present || !player) return linked;
    const saved = knownPlayer(present);
    const name = fullName(player);
    const about = N_(
      "This is the private link of {name}. This browser already has a player, who stays saved either way.",
    );
    return await ask(context, (answer) =>
      card(
        _("Switch player?"),
        make("p", "", aroundName(about, name)),
        answer(aroundName(N_("Play as {name}"), name), linked),
        answer(saved ? aroundName(N_("Stay {name}"), fullName(saved)) : _("Stay as you are"), ""),
      ),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const problem = make("p", "", isolated(error.message));
    return ask(context, (answer) =>
      card(_("This private link does not work"), problem, answer(_("Go on without it"), "")),
    );
  }
}

/** Those who still have a secret to keep in the match at this address. @param {ScreenContext} context */
async function savedPlayersSeated(context) {
  if (!matchHere() || knownPlayers().length < 2) return [];
  const { follow } = await loaded(import("../net/match.js"));
  try {
    const { state } = await lookUp(context, "", (visitor) => follow(visitor, matchHere(), context.signal));
    if (state.result) return [];
    return state.players.flatMap((player) => knownPlayers().find((each) => each.tag === player?.tag) ?? []);
  } catch (error) {
    if (error instanceof Refusal && error.code === "no_such_match") return [];
    throw error;
  }
}

/**
 * Reads something on a connection of its own, which saves nothing and shows nothing.
 * @template T @param {ScreenContext} context @param {string} token @param {(visitor: Client) => Promise<T>} read
 */
async function lookUp({ signal }, token, read) {
  const visitor = new Client({ saved: false, prompts: CONNECTION_PROMPTS });
  signal.addEventListener("abort", () => visitor.leave());
  try {
    await visitor.become(identityOf(token), signal);
    return await read(visitor);
  } finally {
    visitor.leave();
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
 * It stays until the person acts.
 * @param {ScreenContext} context @param {Refusal} refusal @param {string} token who was refused
 */
export function refusedScreen({ client, main, signal }, refusal, token) {
  /** @param {Identity} who */
  const become = (who) => client.become(who, signal);

  function ended() {
    const again = button(_("Reload"), () => location.reload());
    return card(_("The connection has ended"), make("p", { role: "alert" }, isolated(refusal.message)), again);
  }

  function banned() {
    const saved = knownPlayer(token);
    const who = saved ? _("The host has banned {name} from this server.", { name: fullName(saved) }) : refusal.message;
    const others = knownPlayers().filter((each) => each.token !== token);
    return card(
      _("You are banned"),
      make("p", { role: "alert" }, who),
      make("p", "", _("This player cannot play or chat here until the host lifts the ban.")),
      others.map((each) => playAs(each, become)),
      commitButton(_("Watch as a guest"), () => become({ guest: true })),
    );
  }
  mount(main, () => make("div", "column one-card", refusal.code === "banned" ? banned() : ended()), signal);
}
