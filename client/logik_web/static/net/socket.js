/**
 * One websocket: pairs replies with requests, and notices when either end has been silent.
 *
 * A message does not say when it was sent. So once the page has slept or the line has stalled, all that comes is in
 * doubt, up to the answer to a fresh ping.
 */

import { N_, translate, translatePhrase } from "../game/translation.js";
import { Impossible } from "../game/validation.js";
import { printable } from "../game/wording.js";
import { socketUrl } from "./address.js";
import { every } from "./timing.js";

/** @import {Fillings, Phrase} from "../game/translation.js" */
/** @import {Heard} from "./connection.js" */
/** @import {Asked, MessageReader} from "./reader.js" */

/** @typedef {Ok | ErrorReply} Reply */

const TICK_MS = 1000;
const PING_AT_TICK = 7;
const DOUBT_AT_TICK = 9;
const DROP_AT_TICK = 18;
/** A socket seldom outlives a phone's sleep, so it is then given little time to show that it has. */
const TICKS_AFTER_WAKING = 3;
const BAD_SERVER = N_("The server sent something impossible, so this page has disconnected until you reload it.");

/** The server's answer to a request that it will not carry out. The message is fit to show. */
export class Refusal extends Error {
  /** @param {Phrase & {code: string, retry_after?: number | null}} error */
  constructor({ code, retry_after, ...phrase }) {
    super(printable(translatePhrase(phrase)));
    this.code = code;
    /** For `rate_limited`, the seconds until the request would be taken. */
    this.retryAfter = retry_after ?? 0;
  }
}

/** One that the page makes itself. @param {string} code @param {string} marked @param {Fillings} [parameters] */
export const ownRefusal = (code, marked, parameters) => new Refusal({ code, message: translate(marked, parameters) });

/**
 * Gives a refusal in place of throwing it. Any other error is a bug.
 * @template T @param {Promise<T>} work @returns {Promise<T | Refusal>}
 */
export const orRefusal = (work) => work.catch((error) => (error instanceof Refusal ? error : Promise.reject(error)));

/** Gives null for a refusal, where that should disturb nobody. @template T @param {Promise<T>} work */
export async function unlessRefused(work) {
  const outcome = await orRefusal(work);
  return outcome instanceof Refusal ? null : outcome;
}

/** Half an emoji, as a field's `maxlength` can leave, would make the frame unreadable. @param {object} request */
const encode = (request) =>
  JSON.stringify(request, (_key, value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value));

/** The one that `boot.js` has opened, until it is taken. @type {WebSocket | undefined} */
let early = Reflect.get(window, "earlySocket");

/** The server closes one that is left unused for long. */
function takeWebsocket() {
  const ready = early && early.readyState <= WebSocket.OPEN ? early : new WebSocket(socketUrl);
  early = undefined;
  return ready;
}

export class Socket {
  #websocket = takeWebsocket();
  /** @type {Promise<unknown>} */
  #opened = new Promise((resolve) => {
    if (this.#websocket.readyState === WebSocket.OPEN) resolve(null);
    this.#websocket.addEventListener("open", resolve);
  });
  /** @type {Map<number, {request: Asked, answer: (reply: Reply | null) => void}>} */
  #waiting = new Map();
  #ids = 0;
  #quiet = 0;
  #awakeAt = Date.now();
  #doubts = 0;
  #hear;
  #life = new AbortController();
  /** Why it was dropped, if another connection would be no better. @type {Refusal | undefined} */
  refusal;
  /** @type {Promise<void>} */
  ended = new Promise((resolve) => this.#life.signal.addEventListener("abort", () => resolve()));

  /** @param {MessageReader} reader @param {(heard: Heard) => void} hear gets all that is not a reply */
  constructor(reader, hear) {
    const { signal } = this.#life;
    this.#hear = hear;
    // A page cannot see websocket pings. Ticks are counted so that a throttled tab blames nobody.
    every(TICK_MS, signal, () => this.#tick());
    document.addEventListener("visibilitychange", () => this.#noticeSleep(), { signal });
    addEventListener("online", () => this.#wake(), { signal });
    this.#websocket.onclose = () => this.drop();
    this.#websocket.onmessage = ({ data }) => {
      this.#noticeSleep();
      this.#quiet = 0;
      const message = this.#read(reader, data);
      if (!message) return;
      if (message.type !== "ok" && message.type !== "error") return hear(message);
      if (message.type === "error" && message.id === null && message.code === "bad_token") {
        this.refusal = new Refusal({ ...message, code: "signed_out" });
      }
      this.#waiting.get(message.id)?.answer(message);
      this.#waiting.delete(message.id);
    };
  }

  /**
   * Gives null if the connection drops first.
   * @param {Asked & Record<string, unknown>} request @returns {Promise<Reply | null>}
   */
  ask(request) {
    return new Promise((resolve) => {
      if (this.#life.signal.aborted) return resolve(null);
      const id = ++this.#ids;
      this.#waiting.set(id, { request, answer: resolve });
      this.#opened.then(
        () => this.#websocket.readyState === WebSocket.OPEN && this.#websocket.send(encode({ ...request, id })),
      );
    });
  }

  drop() {
    this.#websocket.onmessage = null;
    this.#websocket.close();
    this.#life.abort();
    for (const { answer } of this.#waiting.values()) answer(null);
  }

  /** @param {MessageReader} reader @param {unknown} frame */
  #read(reader, frame) {
    try {
      return reader.read(frame, (id) => this.#waiting.get(id)?.request);
    } catch (error) {
      if (!(error instanceof Impossible)) throw error;
      console.warn(error.message);
      this.refusal = ownRefusal("bad_server", BAD_SERVER);
      this.drop();
      return null;
    }
  }

  #tick() {
    this.#quiet++;
    if (this.#quiet === PING_AT_TICK) this.ask({ type: "ping" });
    if (this.#quiet === DOUBT_AT_TICK) this.#doubt();
    if (this.#quiet === DROP_AT_TICK) this.drop();
    else this.#noticeSleep();
  }

  /** It goes by the time of day, since no other clock is sure to run while a device sleeps. */
  #noticeSleep() {
    const gap = Math.abs(Date.now() - this.#awakeAt);
    this.#awakeAt = Date.now();
    if (gap > 2 * TICK_MS) this.#wake();
  }

  #wake() {
    this.#quiet = Math.max(this.#quiet, DROP_AT_TICK - TICKS_AFTER_WAKING);
    this.#doubt();
  }

  async #doubt() {
    const doubt = ++this.#doubts;
    this.#hear({ type: "doubted" });
    const reply = await this.ask({ type: "ping" });
    if (reply && doubt === this.#doubts) this.#hear({ type: "connected" });
  }
}
