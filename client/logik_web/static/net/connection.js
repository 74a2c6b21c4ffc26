/** A connection that heals itself: it reconnects, says hello again, and resends what was not answered. */

import { N_ } from "../game/translation.js";
import { root } from "./address.js";
import { MessageReader } from "./reader.js";
import { orRefusal, ownRefusal, Refusal, Socket } from "./socket.js";
import { browserStorage } from "./storage.js";
import { abortAfter, NEVER, sleep } from "./timing.js";

/** @import {Asked} from "./reader.js" */
/** @import {Reply} from "./socket.js" */

/**
 * All that a connection reports: what the server sends unasked, and news of its own. After `doubted`, what is heard
 * may be old. `connected` ends a doubt or an outage, and then all is worth reading again. It has a `welcome` if the
 * socket is a new one.
 * @typedef {State | MatchEvent | Notice | {type: "connected", welcome?: Welcome}
 *   | {type: "doubted" | "disconnected" | "switched" | "renamed" | "released"} | {type: "refused", refusal: Refusal}
 *   | {type: "held_back", waitMs: number}} Heard
 */
/** @typedef {({guest: true} | {name: string} | {token: string}) & {key?: string}} Identity */
/**
 * How a connection reaches the person. `refused` says that a password was tried.
 * @typedef {{askPassword: (refused: boolean) => Promise<string>, warn: (sentence: string) => unknown}} Prompts
 */

const PROTOCOL = 1;
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5000;
const EARLY_REPLY_MS = 3000;
const PROBE_MS = 10_000;
const MAYBE_UNSAID = N_("The connection dropped, so that may not have been said.");
const UPGRADED = N_("The server has been upgraded. Reload the page.");

/** The refusals of `hello` after which it is worth trying again. */
const PASSING = ["unavailable", "rate_limited", "server_full"];

/** The first that fits counts, since each also claims to be those after it. */
const BROWSERS = {
  Edge: /Edg\w*\//,
  Opera: /OPR\//,
  Samsung: /SamsungBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  Mac: /Mac/,
  Linux: /Linux/,
};

/** @param {Record<string, RegExp>} patterns */
const named = (patterns) => Object.keys(patterns).find((name) => patterns[name].test(navigator.userAgent)) ?? [];

/** What this browser is called in a player's list of devices. It is the same in every language. */
const deviceLabel = () => [BROWSERS, SYSTEMS].flatMap(named).join(", ");

/** Doubling and jittered, so that a restarted server's players do not all come back at once. @param {number} tries */
function pause(tries, atLeast = 0) {
  const longest = Math.min(FIRST_PAUSE_MS * 2 ** tries, LONGEST_PAUSE_MS);
  return sleep(atLeast + (longest * (1 + Math.random())) / 2);
}

/**
 * Whether the server answers, asked in a way that costs it no database work. Firefox holds back each websocket that
 * follows failed ones, for up to a minute, which is longer than a player is given after an outage. It does not
 * hold back a fetch. So once a connection has failed, a socket is opened only when this says that it will work.
 */
async function serverIsUp() {
  const probe = fetch(root, { method: "HEAD", cache: "no-store", signal: abortAfter(PROBE_MS) });
  const response = await probe.catch(() => null);
  return Boolean(response?.ok);
}

export class Connection {
  #who;
  #hear;
  #prompts;
  #reader = new MessageReader();
  #tries = 0;
  #closed = false;
  /** @type {Socket | undefined} */
  #socket;
  /** @type {Promise<{socket: Socket, welcome: Welcome}>} */
  #up = NEVER;
  /** The replies to requests that were sent before anyone made them. @type {Map<string, Promise<Reply | null>>} */
  #early = new Map();

  /** @param {Identity} who @param {(heard: Heard) => void} hear @param {Prompts} prompts */
  constructor(who, hear, prompts) {
    this.#prompts = prompts;
    this.#who = who;
    /** @param {Heard} heard may make an early reply out of date */
    this.#hear = (heard) => {
      this.#early.clear();
      hear(heard);
    };
  }

  /** @param {Asked[]} expected reads that are about to be asked for. Sent behind the hello, they save a round trip. */
  async open(expected) {
    this.#up = this.#connect();
    for (const request of expected)
      if (this.#socket) this.#early.set(JSON.stringify(request), this.#socket.ask(request));
    setTimeout(() => this.#early.clear(), EARLY_REPLY_MS);
    const { welcome } = await this.#up;
    if (welcome.token) this.#who = { token: welcome.token };
    orRefusal(this.#stayConnected()).then((refusal) => refusal && this.#hear({ type: "refused", refusal }));
    return welcome;
  }

  /** Hang up, and connect again as after any outage. */
  interrupt() {
    this.#socket?.drop();
  }

  close() {
    this.#closed = true;
    this.#socket?.drop();
  }

  /**
   * Send until it is answered. That is safe because a repeated request, chat apart, changes nothing.
   * Once `signal` aborts, the request is not sent or sent again, and never settles.
   * @param {string} type @param {object} fields @param {AbortSignal} [signal] @returns {Promise<object>}
   */
  async request(type, fields, signal) {
    for (let tries = 0; !this.#closed; tries++) {
      const { socket } = await this.#up;
      if (signal?.aborted) break;
      const reply = await this.#ask(socket, { type, ...fields });
      if (reply?.type === "ok") return reply;
      // A chat line is never held back or resent: whoever wrote it is told, and decides.
      if (type === "chat") throw reply ? new Refusal(reply) : ownRefusal("unavailable", MAYBE_UNSAID);
      const wait = 1000 * (reply?.retry_after ?? 0);
      const brief = reply?.code === "rate_limited" && wait <= LONGEST_PAUSE_MS;
      if (reply && reply.code !== "unavailable" && !brief) throw new Refusal(reply);
      if (brief) this.#hear({ type: "held_back", waitMs: wait });
      await pause(tries, wait);
    }
    return NEVER;
  }

  /** @param {Socket} socket @param {Asked} request */
  async #ask(socket, request) {
    const key = JSON.stringify(request);
    const early = this.#early.get(key);
    this.#early.delete(key);
    const reply = early && (await early);
    return reply?.type === "ok" ? reply : socket.ask(request);
  }

  async #connect() {
    while (!this.#closed) {
      const socket = new Socket(this.#reader, this.#hear);
      this.#socket = socket;
      const welcome = await this.#greet(socket);
      if (welcome) return { socket, welcome };
      if (socket.refusal) throw socket.refusal;
      await this.#awaitServer();
    }
    return NEVER;
  }

  /**
   * Gives null if it is worth trying again, and throws a refusal that will last.
   * @param {Socket} socket @returns {Promise<Welcome | null>}
   */
  async #greet(socket) {
    const reply = await this.#sayHello(socket);
    if (reply?.type === "ok") return /** @type {Welcome} */ (reply);
    socket.drop();
    if (!reply) return null;
    if (reply.code === "password_required" || reply.code === "bad_password") {
      // Forgotten first, so that reloads do not use up the address's wrong guesses.
      browserStorage.set("password", "");
      browserStorage.set("password", await this.#prompts.askPassword(reply.code === "bad_password"));
      return null;
    }
    const refusal = reply.code === "unsupported_protocol" ? ownRefusal(reply.code, UPGRADED) : new Refusal(reply);
    // Trying a wrong code again would only keep the limit reached.
    const isGuess = reply.code === "rate_limited" && "token" in this.#who && this.#who.key;
    if (isGuess || !PASSING.includes(reply.code)) throw refusal;
    this.#prompts.warn(refusal.message);
    return null;
  }

  /** The password is shown only to a server that asks for one. @param {Socket} socket */
  async #sayHello(socket) {
    const hello = { type: "hello", protocol: PROTOCOL, label: deviceLabel(), ...this.#who };
    const reply = await socket.ask(hello);
    const password = browserStorage.get("password", "");
    const wanted = reply?.type === "error" && reply.code === "password_required";
    return wanted && password ? socket.ask({ ...hello, password }) : reply;
  }

  async #awaitServer() {
    do await pause(this.#tries++);
    while (!this.#closed && !(await serverIsUp()));
  }

  async #stayConnected() {
    for (;;) {
      const since = performance.now();
      await this.#socket?.ended;
      if (this.#closed) return;
      if (this.#socket?.refusal) {
        this.close();
        this.#hear({ type: "disconnected" });
        throw this.#socket.refusal;
      }
      // A server that accepts and hangs up at once earns no fresh start.
      if (performance.now() - since > LONGEST_PAUSE_MS) this.#tries = 0;
      this.#up = this.#awaitServer().then(() => this.#connect());
      this.#hear({ type: "disconnected" });
      const { welcome } = await this.#up;
      this.#hear({ type: "connected", welcome });
    }
  }
}
