/**
 * The edge of the page: what the server says is checked here once, so that nothing further in has to.
 * It asks only whether a message is possible. Whether its hints and its result are true is the audit's business.
 */

import { boardsFit, MATCH_NEWS, MESSAGES, REPLIES, sameRules } from "../game/validation.js";
import { fold } from "../game/view.js";

/** @import {State} from "../game/messages.js" */

/** @typedef {{type: string, match?: string}} Asked */

/** Ten times the longest that a server sends, which is the analysis of 20 rounds of 30 rows. */
const LONGEST_FRAME = 2_000_000;

/** The message says what was wrong, for whoever works on the server. */
export class Impossible extends Error {}

/** @param {unknown} holds @param {string} what @returns {asserts holds} */
function insist(holds, what) {
  if (!holds) throw new Impossible(`The server sent an impossible ${what}.`);
}

/** @param {unknown} frame */
function parse(frame) {
  insist(typeof frame === "string" && frame.length <= LONGEST_FRAME, "frame");
  try {
    return JSON.parse(frame);
  } catch {
    return null;
  }
}

/** @param {State} one @param {State} other */
const sameGame = (one, other) =>
  sameRules(one.rules, other.rules) &&
  /** @type {const} */ (["variant", "mode", "rounds", "scoring", "clock"]).every(
    (setting) => one.settings[setting] === other.settings[setting],
  );

export class MessageReader {
  /** The matches being followed, since an event is held to its match's rules. @type {Map<unknown, State>} */
  #matches = new Map();

  /**
   * Gives the message in a frame, or null if it is to be ignored. Throws `Impossible`.
   * @param {unknown} frame @param {(id: number) => Asked | undefined} asked finds the request that a reply answers
   */
  read(frame, asked) {
    const message = parse(frame);
    insist(typeof message?.type === "string", "frame");
    if (!Object.hasOwn(MESSAGES, message.type)) return this.#news(message);
    insist(MESSAGES[message.type](message), message.type);
    if (message.type === "ok") this.#reply(message, asked(message.id));
    if (message.type === "state") {
      insist(sameGame(message, this.#matches.get(message.match) ?? message), "change of rules");
      this.#matches.set(message.match, message);
    }
    return message;
  }

  /** @param {object} reply @param {Asked | undefined} request */
  #reply(reply, request) {
    if (!request) return;
    insist(REPLIES[request.type]?.(reply, this.#matches.get(request.match)) ?? true, `reply to ${request.type}`);
    if (request.type === "unwatch") this.#matches.delete(request.match);
  }

  /** @param {any} message */
  #news(message) {
    const state = this.#matches.get(message.match);
    if (!state) return null;
    const known = Object.hasOwn(MATCH_NEWS, message.type);
    if (known) insist(MATCH_NEWS[message.type](message, state), message.type);
    if (message.seq === state.seq + 1) {
      const next = fold(state, message);
      insist(boardsFit(next), "board");
      this.#matches.set(message.match, next);
    }
    if (known) return message;
    // An unknown event still counts. It loses its name, which could be one of those that the link gives its own news.
    return Number.isInteger(message.seq) ? { type: "unknown", match: message.match, seq: message.seq } : null;
  }
}
