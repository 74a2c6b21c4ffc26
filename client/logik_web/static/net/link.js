/** A connection that heals itself: it reconnects, says hello again, and resends what was not answered. */

import { Checker } from "../game/check.js";
import { root } from "./address.js";
import { greet } from "./hello.js";
import { Refusal, Wire } from "./wire.js";

/** @import {Heard, Welcome} from "../game/messages.js" */
/** @import {Who} from "./hello.js" */

const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [100, 5000];
const PROBE_MS = 10_000;
const MAYBE_UNSAID = { code: "unavailable", message: "The connection dropped, so that may not have been said." };

/** Doubling and jittered, so that a restarted server's players do not all come back at once. @param {number} tries */
function pause(tries, atLeast = 0) {
  const longest = Math.min(FIRST_PAUSE_MS * 2 ** tries, LONGEST_PAUSE_MS);
  return new Promise((resolve) => setTimeout(resolve, atLeast + (longest * (1 + Math.random())) / 2));
}

/**
 * Whether the server answers, asked in a way that costs it no database work. Firefox holds back each websocket that
 * follows failed ones, for up to a minute, which is longer than a player is given after an outage. It does not
 * hold back a fetch. So once a connection has failed, a socket is opened only when this says that it will work.
 */
async function serverIsUp() {
  const probe = fetch(root, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) });
  const response = await probe.catch(() => null);
  return Boolean(response?.ok);
}

/** Whoever awaits a closed link has been replaced, and must not go on. @type {Promise<never>} */
const NEVER = new Promise(() => {});

export class Link {
  #who;
  #hear;
  #checker = new Checker();
  #tries = 0;
  #closed = false;
  /** @type {Wire | undefined} */
  #wire;
  /** @type {Promise<{wire: Wire, welcome: Welcome}>} */
  #up = NEVER;

  /** @param {Who} who @param {(heard: Heard) => void} hear */
  constructor(who, hear) {
    this.#who = who;
    this.#hear = hear;
  }

  async open() {
    this.#up = this.#connect();
    const { welcome } = await this.#up;
    if (welcome.token) this.#who = { token: welcome.token };
    this.#stayConnected().catch((refusal) => {
      if (!(refusal instanceof Refusal)) throw refusal;
      this.#hear({ type: "refused", refusal });
    });
    return welcome;
  }

  close() {
    this.#closed = true;
    this.#wire?.drop();
  }

  /**
   * Send until it is answered. That is safe because a repeated request, chat apart, changes nothing.
   * Once `signal` aborts, the request is not sent or sent again, and never settles.
   * @param {string} type @param {object} fields @param {AbortSignal} [signal] @returns {Promise<object>}
   */
  async request(type, fields, signal) {
    for (let tries = 0; !this.#closed; tries++) {
      const { wire } = await this.#up;
      if (signal?.aborted) break;
      const reply = await wire.ask({ type, ...fields });
      if (reply?.type === "ok") return reply;
      // A chat line is never held back or resent: whoever wrote it is told, and decides.
      if (type === "chat") throw new Refusal(reply ?? MAYBE_UNSAID);
      const wait = 1000 * (reply?.retry_after ?? 0);
      const brief = reply?.code === "rate_limited" && wait <= LONGEST_PAUSE_MS;
      if (reply && reply.code !== "unavailable" && !brief) throw new Refusal(reply);
      await pause(tries, wait);
    }
    return NEVER;
  }

  async #connect() {
    while (!this.#closed) {
      const wire = new Wire(this.#checker, this.#hear);
      this.#wire = wire;
      const welcome = await greet(wire, this.#who);
      if (welcome) return { wire, welcome };
      if (wire.refusal) throw wire.refusal;
      await this.#awaitServer();
    }
    return NEVER;
  }

  async #awaitServer() {
    do await pause(this.#tries++);
    while (!this.#closed && !(await serverIsUp()));
  }

  async #stayConnected() {
    for (;;) {
      const since = performance.now();
      await this.#wire?.ended;
      if (this.#closed) return;
      if (this.#wire?.refusal) {
        this.close();
        this.#hear({ type: "disconnected" });
        throw this.#wire.refusal;
      }
      // A server that accepts and hangs up at once earns no fresh start.
      if (performance.now() - since > LONGEST_PAUSE_MS) this.#tries = 0;
      this.#up = this.#awaitServer().then(() => this.#connect());
      this.#hear({ type: "disconnected" });
      await this.#up;
      this.#hear({ type: "connected" });
    }
  }
}
