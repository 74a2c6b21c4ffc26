/** This tab's connection, and whose it is. */

import { N_ } from "../game/translation.js";
import { isolated } from "../game/wording.js";
import { root } from "./address.js";
import { Connection } from "./connection.js";
import { helloKey, makeCurrent, remember, save } from "./players.js";
import { ownRefusal } from "./socket.js";
import { NEVER } from "./timing.js";

/** @import {Heard, Identity, Prompts} from "./connection.js" */
/** @import {Asked} from "./reader.js" */

const OFFLINE = N_("There is no connection. Try again when it is back.");
const UNANSWERED = N_("The connection was lost before the server answered. Try again.");
/** Waits that follow each other closely are shown as one. */
const RELEASE_MS = 2000;

/** @type {Pick<Welcome, "player" | "token" | "server">} */
const NOBODY = {
  player: null,
  token: null,
  server: { version: "", features: [], url: null, push_key: "", title: null, about: null },
};

export class Client {
  welcome = NOBODY;
  connected = false;
  /** Whether requests are waiting for the server's limits. */
  heldBack = false;
  #release = 0;
  #inDoubt = false;
  /** @type {Connection | undefined} */
  #connection;
  /** The connection that is about to take its place. @type {Connection | undefined} */
  #next;
  /** @type {Set<(heard: Heard) => void>} */
  #listeners = new Set();
  #saved;
  #prompts;

  /** @param {{saved: boolean, prompts: Prompts}} options a `saved` tab is this player again after a reload */
  constructor({ saved, prompts }) {
    this.#saved = saved;
    this.#prompts = prompts;
    // A page that is put away for Back can keep its socket, and its player would seem to be there.
    addEventListener("pagehide", ({ persisted }) => persisted && this.#connection?.interrupt());
  }

  get player() {
    return this.welcome.player;
  }

  /** The name that the host has given the server, or "". */
  get club() {
    return isolated(this.welcome.server.title ?? "");
  }

  /** The address to give to others, or null if only this machine can connect. */
  get sharedRoot() {
    if (!/^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(root.hostname)) return root.href;
    return this.welcome.server.url?.replace(/^ws/, "http").replace(/(\/ws|\/)?$/, "/") ?? null;
  }

  /** What a link that is passed on starts with, even if it will work only here. */
  get site() {
    return this.sharedRoot ?? root.href;
  }

  /** A host can turn it off. */
  get hasChat() {
    return this.welcome.server.features.includes("chat");
  }

  /**
   * The moment to count down from, for a time that is heard now. It is null while news may be late or missing. It is
   * not the time of day, which a person or a network can change.
   */
  get stamp() {
    return this.connected && !this.#inDoubt ? performance.now() : null;
  }

  /**
   * Connect as someone else. A refusal leaves the tab as it was, and so does giving up.
   * @param {Identity} who @param {AbortSignal} [signal] gives up @param {Asked[]} [expected] as for `Connection.open`
   */
  async become(who, signal, expected = []) {
    const isNew = "name" in who;
    const connection = new Connection(
      isNew ? { ...who, key: helloKey() } : who,
      (heard) => connection === this.#connection && this.#tell(heard),
      this.#prompts,
    );
    this.#next?.close();
    this.#next = connection;
    await this.#nowOrNever(async (over) => {
      over.addEventListener("abort", () => connection === this.#connection || connection.close());
      const welcome = await connection.open(expected);
      if (over.aborted || connection !== this.#next) return NEVER;
      this.#connection?.close();
      this.#connection = connection;
      this.#next = undefined;
      this.welcome = welcome;
      this.#save(isNew);
      this.#tell({ type: "switched" });
    }, signal);
  }

  /**
   * Does something as somebody else, on a connection of its own that saves nothing and shows nothing.
   * @template T @param {Identity} who @param {(visitor: Client) => Promise<T>} work @param {AbortSignal} [signal]
   */
  visit(who, work, signal) {
    return this.#nowOrNever(async (over) => {
      const visitor = new Client({ saved: false, prompts: this.#prompts });
      over.addEventListener("abort", () => visitor.leave());
      await visitor.become(who, over);
      return work(visitor);
    }, signal);
  }

  /**
   * `attempt`, for a player who need not be this tab's.
   * @template {keyof Replies} Type
   * @param {string} token @param {Type} type @param {object} fields @param {AbortSignal} signal
   */
  attemptAs(token, type, fields, signal) {
    if (token === this.welcome.token) return this.attempt(type, fields, signal);
    return this.visit({ token }, (visitor) => visitor.attempt(type, fields), signal);
  }

  /** Hang up and be nobody, until the next `become`. */
  leave() {
    this.#connection?.close();
    this.#next?.close();
    this.#connection = undefined;
    this.#next = undefined;
    this.welcome = NOBODY;
    this.connected = false;
  }

  /** @param {string} name @param {AbortSignal} [signal] */
  async rename(name, signal) {
    this.#update((await this.attempt("rename", { name }, signal)).player);
  }

  /**
   * A request that starts something. Unlike `request`, it does not wait out an outage.
   * @template {keyof Replies} Type @param {Type} type @param {object} fields @param {AbortSignal} [signal]
   */
  attempt(type, fields, signal) {
    return this.#nowOrNever((over) => this.request(type, fields, over), signal);
  }

  /** @template {keyof Replies} Type @param {Type} type @param {object} fields @param {AbortSignal} [signal] */
  request(type, fields = {}, signal) {
    return /** @type {Promise<Replies[Type]>} */ (this.#connection?.request(type, fields, signal) ?? NEVER);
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

  /**
   * What a person starts happens now or is refused. Left waiting through an outage, it would happen when they had
   * long stopped expecting it. Once `signal` aborts, this never settles.
   * @template T @param {(over: AbortSignal) => Promise<T>} work @param {AbortSignal} [signal] @returns {Promise<T>}
   */
  async #nowOrNever(work, signal) {
    if (signal?.aborted) return NEVER;
    if (this.#connection && !this.connected) throw ownRefusal("offline", OFFLINE);
    const over = new AbortController();
    signal?.addEventListener("abort", () => over.abort(), { signal: over.signal });
    /** @type {Promise<never>} */
    const lost = new Promise((_resolve, reject) => {
      this.listen(({ type }) => type === "disconnected" && reject(ownRefusal("offline", UNANSWERED)), over.signal);
    });
    try {
      const outcome = await Promise.race([work(over.signal), lost]);
      return signal?.aborted ? NEVER : outcome;
    } finally {
      over.abort();
    }
  }

  /** @param {Player} player as the server now has them */
  #update(player) {
    if (player.id !== this.player?.id || player.name === this.player.name) return;
    this.welcome = { ...this.welcome, player };
    if (this.#saved && this.welcome.token) remember(this.welcome.token, player);
    this.#tell({ type: "renamed" });
  }

  /** @param {boolean} isNew whether the player was made just now */
  #save(isNew) {
    if (!this.#saved) return;
    const { token, player } = this.welcome;
    if (token && player && isNew) save({ token, name: player.name, tag: player.tag, isOwn: true });
    else if (token && player) remember(token, player);
    makeCurrent(token ?? "");
  }

  /** @param {Heard} heard */
  #tell(heard) {
    if (["connected", "disconnected", "switched"].includes(heard.type)) {
      this.connected = heard.type !== "disconnected";
      this.#inDoubt = false;
    }
    if (heard.type === "doubted") this.#inDoubt = true;
    if (heard.type === "released") this.heldBack = false;
    if (heard.type === "held_back") {
      this.heldBack = true;
      clearTimeout(this.#release);
      const waitMs = "waitMs" in heard ? heard.waitMs : 0;
      this.#release = setTimeout(() => this.#tell({ type: "released" }), waitMs + RELEASE_MS);
    }
    // The server's title and the player's name may have changed during an outage.
    if (heard.type === "connected" && heard.welcome) this.welcome = { ...this.welcome, server: heard.welcome.server };
    if (heard.type === "connected" && heard.welcome?.player) this.#update(heard.welcome.player);
    if (heard.type === "player_changed") this.#update(heard.player);
    for (const listener of [...this.#listeners]) if (this.#listeners.has(listener)) listener(heard);
  }
}

/** Makes a `create` or `queue` safe to resend. */
export const requestKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** While the player can see a page, they get no push. @param {Client} client */
export function reportVisibility(client) {
  // A report that is lost with its connection is made again on the next.
  const report = () => client.player && client.attempt("visible", { visible: !document.hidden }).catch(() => {});
  client.listen((heard) => (heard.type === "switched" || (heard.type === "connected" && heard.welcome)) && report());
  document.addEventListener("visibilitychange", report);
}
