/** What comes before the other screens: settling who a tab is, and saying so if the server will not have them. */

import { _ } from "../game/translation.js";
import { isolated } from "../game/wording.js";
import { matchHere } from "../net/address.js";
import { Client } from "../net/client.js";
import { loaded } from "../net/loading.js";
import { allowAgain, knownPlayer, knownPlayers, lastToken, ownToken } from "../net/players.js";
import { Refusal } from "../net/socket.js";
import { button, card } from "../ui/old-controls.js";
import { fill, make } from "../ui/old-dom.js";
import { CONNECTION_PROMPTS, fullName, playAs } from "./dialogs.js";

/** @import {Identity} from "../net/connection.js" */
/** @import {ScreenContext} from "../ui/navigation.js" */

/** @param {string} token or "" for a guest @returns {Identity} */
export const identityOf = (token) => (token ? { token } : { guest: true });

/**
 * Gives a token, or "" for a guest. It asks wherever a guess could uncover a code or displace a player.
 * @param {ScreenContext} context @param {string} linked the token of the private link that led here, or ""
 */
export async function chooseToken(context, linked) {
  if (linked && (await acceptsLink(context, linked))) {
    allowAgain(linked);
    return linked;
  }
  const own = ownToken();
  if (own !== null) return own;
  const seated = await savedPlayersSeated(context);
  if (seated.length < 2) return lastToken();
  return ask(context, _("Who is playing in this tab?"), _("Both players of this match are saved on this device."), [
    ...seated.map((each) => ({ label: _("Play as {name}", { name: fullName(each) }), value: each.token })),
    { label: _("Watch as a guest"), value: "" },
  ]);
}

/** @param {ScreenContext} context @param {string} linked */
async function acceptsLink(context, linked) {
  const present = ownToken() || lastToken();
  if (present === linked) return true;
  try {
    const player = await lookUp(context, linked, async (visitor) => visitor.player);
    if (!present || !player) return true;
    const saved = knownPlayer(present);
    const about = _(
      "This is the private link of {name}. This browser already has a player, who stays saved either way.",
      { name: fullName(player) },
    );
    return await ask(context, _("Switch player?"), about, [
      { label: _("Play as {name}", { name: fullName(player) }), value: true },
      { label: saved ? _("Stay {name}", { name: fullName(saved) }) : _("Stay as you are"), value: false },
    ]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return ask(context, _("This private link does not work"), isolated(error.message), [
      { label: _("Go on without it"), value: false },
    ]);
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
 * No answer has the focus, so none is given by a stray key.
 * @template T @param {ScreenContext} context @param {string} question @param {string} about
 * @param {{label: string, value: T}[]} answers @returns {Promise<T>}
 */
function ask({ main }, question, about, answers) {
  return new Promise((resolve) => {
    const buttons = answers.map(({ label, value }) => button(label, () => resolve(value)));
    fill(main, make("div", "column one-card", card(question, make("p", "", about), buttons)));
  });
}

/**
 * It stays until the person acts.
 * @param {ScreenContext} context @param {Refusal} refusal @param {string} token who was refused
 */
export function refusedScreen({ client, main, signal }, refusal, token) {
  if (refusal.code !== "banned") {
    const problem = make("p", { role: "alert" }, isolated(refusal.message));
    const again = button(_("Reload"), () => location.reload());
    return fill(main, make("div", "column one-card", card(_("The connection has ended"), problem, again)));
  }
  /** @param {Identity} who */
  const become = (who) => client.become(who, signal);
  const saved = knownPlayer(token);
  const who = saved ? _("The host has banned {name} from this server.", { name: fullName(saved) }) : refusal.message;
  const others = knownPlayers().filter((each) => each.token !== token);
  const ban = card(
    _("You are banned"),
    make("p", { role: "alert" }, who),
    make("p", "", _("This player cannot play or chat here until the host lifts the ban.")),
    others.map((each) => playAs(each, become)),
    button(_("Watch as a guest"), () => become({ guest: true })),
  );
  return fill(main, make("div", "column one-card", ban));
}
