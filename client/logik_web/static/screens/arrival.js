/** What comes before the other screens: settling who a tab is, and saying so if the server will not have them. */

import { isolated } from "../game/wording.js";
import { matchHere } from "../net/address.js";
import { Client } from "../net/client.js";
import { follow } from "../net/match.js";
import { allowAgain, knownPlayer, knownPlayers, lastToken, ownToken } from "../net/players.js";
import { Refusal } from "../net/wire.js";
import { fullName, playAs } from "../parts/account.js";
import { button, card } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";

/** @import {Who} from "../net/hello.js" */
/** @import {Stage} from "./stage.js" */

/** @param {string} token or "" for a guest @returns {Who} */
export const whoHas = (token) => (token ? { token } : { guest: true });

/**
 * Gives a token, or "" for a guest. It asks wherever a guess could uncover a code or displace a player.
 * @param {Stage} stage @param {string} linked the token of the private link that led here, or ""
 */
export async function chooseToken(stage, linked) {
  if (linked && (await acceptsLink(stage, linked))) {
    allowAgain(linked);
    return linked;
  }
  const own = ownToken();
  if (own !== null) return own;
  const seated = await savedPlayersSeated(stage);
  if (seated.length < 2) return lastToken();
  return ask(stage, "Who is playing in this tab?", "Both players of this match are saved in this browser.", [
    ...seated.map((each) => ({ label: `Play as ${fullName(each)}`, value: each.token })),
    { label: "Watch as a guest", value: "" },
  ]);
}

/** @param {Stage} stage @param {string} linked */
async function acceptsLink(stage, linked) {
  const present = ownToken() || lastToken();
  if (present === linked) return true;
  try {
    const player = await lookUp(stage, linked, async (visitor) => visitor.player);
    if (!present || !player) return true;
    const saved = knownPlayer(present);
    const about = `This is the private link of ${fullName(player)}. This browser already has a player, who stays saved either way.`;
    return await ask(stage, "Switch player?", about, [
      { label: `Play as ${fullName(player)}`, value: true },
      { label: saved ? `Stay ${fullName(saved)}` : "Stay as you are", value: false },
    ]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return ask(stage, "This private link does not work", isolated(error.message), [
      { label: "Go on without it", value: false },
    ]);
  }
}

/** Those who still have a secret to keep in the match at this address. @param {Stage} stage */
async function savedPlayersSeated(stage) {
  if (!matchHere() || knownPlayers().length < 2) return [];
  try {
    const { state } = await lookUp(stage, "", (visitor) => follow(visitor, matchHere(), stage.signal));
    if (state.result) return [];
    return state.players.flatMap((player) => knownPlayers().find((each) => each.tag === player?.tag) ?? []);
  } catch (error) {
    if (error instanceof Refusal && error.code === "no_such_match") return [];
    throw error;
  }
}

/**
 * Reads something on a connection of its own, which saves nothing and shows nothing.
 * @template T @param {Stage} stage @param {string} token @param {(visitor: Client) => Promise<T>} read
 */
async function lookUp({ signal }, token, read) {
  const visitor = new Client(false);
  signal.addEventListener("abort", () => visitor.leave());
  try {
    await visitor.become(whoHas(token), signal);
    return await read(visitor);
  } finally {
    visitor.leave();
  }
}

/**
 * No answer has the focus, so none is given by a stray key.
 * @template T @param {Stage} stage @param {string} question @param {string} about
 * @param {{label: string, value: T}[]} answers @returns {Promise<T>}
 */
function ask({ main }, question, about, answers) {
  return new Promise((resolve) => {
    const buttons = answers.map(({ label, value }) => button(label, () => resolve(value)));
    fill(main, h("div", "column arrival", card(question, h("p", "", about), buttons)));
  });
}

/** It stays until the person acts. @param {Stage} stage @param {Refusal} refusal @param {string} token who was refused */
export function refusedScreen({ client, main, signal }, refusal, token) {
  if (refusal.code !== "banned") {
    const problem = h("p", { role: "alert" }, isolated(refusal.message));
    const again = button("Reload", () => location.reload());
    return fill(main, h("div", "column arrival", card("The connection has ended", problem, again)));
  }
  /** @param {Who} who */
  const become = (who) => client.become(who, signal);
  const saved = knownPlayer(token);
  const who = saved ? `The host has banned ${fullName(saved)} from this server.` : refusal.message;
  const others = knownPlayers().filter((each) => each.token !== token);
  const ban = card(
    "You are banned",
    h("p", { role: "alert" }, who),
    h("p", "", "This player cannot play or chat here until the host lifts the ban."),
    others.map((each) => playAs(each, become)),
    button("Watch as a guest", () => become({ guest: true })),
  );
  return fill(main, h("div", "column arrival", ban));
}
