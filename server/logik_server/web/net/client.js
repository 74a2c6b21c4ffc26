/** This tab's connection, and whose it is. */

import { Link } from "./link.js";
import { makeCurrent, remember } from "./players.js";

/** @import {Heard, Replies, Welcome} from "../game/messages.js" */
/** @import {Who} from "./hello.js" */

export class Client {
  /** @type {Welcome} */
  welcome = { player: null, token: null, server: { features: [], url: null } };
  connected = false;
  #link = new Link({ guest: true }, () => {});
  /** @type {Set<(heard: Heard) => void>} */
  #listeners = new Set();
  #saved;

  /** @param {boolean} saved whether the tab should be this player again after a reload */
  constructor(saved) {
    this.#saved = saved;
  }

  get player() {
    return this.welcome.player;
  }

  /** Connect as someone else. A refusal leaves the tab as it was. @param {Who} who */
  async become(who) {
    const link = new Link(who, (heard) => this.#tell(heard));
    this.welcome = await link.open();
    this.#link.close();
    this.#link = link;
    this.#save();
    this.#tell({ type: "switched" });
  }

  /** @param {string} name */
  async rename(name) {
    this.welcome.player = (await this.request("rename", { name })).player;
    this.#save();
    this.#tell({ type: "renamed" });
  }

  /** @template {keyof Replies} Type @param {Type} type @param {object} fields @param {AbortSignal} [signal] */
  request(type, fields = {}, signal) {
    return /** @type {Promise<Replies[Type]>} */ (this.#link.request(type, fields, signal));
  }

  /** @param {(heard: Heard) => void} listener @param {AbortSignal} [signal] ends the listening */
  listen(listener, signal) {
    this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /** Runs `load` now and whenever the lobby may have changed. @param {() => void} load @param {AbortSignal} signal */
  followLobby(load, signal) {
    this.listen(({ type }) => ["lobby_changed", "connected", "renamed"].includes(type) && load(), signal);
    signal.addEventListener("abort", () => this.request("lobby", { follow: false }));
    load();
  }

  #save() {
    const { token, player } = this.welcome;
    if (token && player) remember(token, player);
    if (this.#saved) makeCurrent(token ?? "");
  }

  /** @param {Heard} heard */
  #tell(heard) {
    if (["connected", "disconnected", "switched"].includes(heard.type)) this.connected = heard.type !== "disconnected";
    for (const listener of [...this.#listeners]) if (this.#listeners.has(listener)) listener(heard);
  }
}

/** Makes a `create` or `queue` safe to resend. */
export const requestKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
