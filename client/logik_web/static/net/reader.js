/** Turns a connection's frames into checked messages. It follows each match, whose rules its news is held to. */

import { tables } from "../game/tables.js";
import { checkBoards, insist, read } from "../game/validation.js";
import { fold } from "../game/view.js";

/** @typedef {{type: string, match?: string}} Asked */

/** Ten times the longest that a server sends, which is the analysis of 20 rounds of 30 rows. */
const LONGEST_FRAME = 2_000_000;
const LONGEST_MESSAGE = 500;
/** These name a match that need not be followed. */
const ABOUT_ANY_MATCH = ["Paired", "Started"];

/** @param {string} kind */
const isAboutFollowedMatch = (kind) =>
  !ABOUT_ANY_MATCH.includes(kind) && tables.shapes[kind].some(([field]) => field === "match");

/** @param {unknown} frame */
function parse(frame) {
  insist(typeof frame === "string" && frame.length <= LONGEST_FRAME, "frame");
  try {
    return JSON.parse(frame);
  } catch {
    return null;
  }
}

export class MessageReader {
  /** @type {Map<unknown, State>} */
  #matches = new Map();

  /**
   * Gives the message in a frame, or null if it is to be ignored. Throws `Impossible`.
   * @param {unknown} frame @param {(id: number) => Asked | undefined} asked finds the request that a reply answers
   */
  read(frame, asked) {
    const fields = parse(frame);
    insist(typeof fields?.type === "string", "frame");
    if (fields.type === "ok") return this.#reply(fields, asked(fields.id));
    if (fields.type === "error") return readError(fields);
    const kind = Object.hasOwn(tables.pushKinds, fields.type) ? tables.pushKinds[fields.type] : null;
    if (kind === "State") return this.#state(fields);
    return kind && !isAboutFollowedMatch(kind) ? read(kind, fields) : this.#news(kind, fields);
  }

  /** @param {object} fields @param {Asked | undefined} request */
  #reply(fields, request) {
    const reply = read(tables.replyKinds[request?.type ?? ""] ?? "Ok", fields, this.#matches.get(request?.match));
    if (request?.type === "unwatch") this.#matches.delete(request.match);
    return reply;
  }

  /** @param {any} fields */
  #state(fields) {
    const state = read("State", fields, this.#matches.get(fields.match));
    this.#matches.set(state.match, state);
    return state;
  }

  /** @param {string | null} kind @param {any} fields */
  #news(kind, fields) {
    const { match, seq } = fields;
    const state = this.#matches.get(match);
    if (!state || !(kind || Number.isInteger(seq))) return null;
    // An unknown event still counts. It loses its name, which could be one that the connection gives its own news.
    const message = kind ? read(kind, fields, state) : { type: "unknown", match, seq };
    if (message.seq === state.seq + 1) {
      const next = fold(state, message);
      checkBoards(next);
      this.#matches.set(match, next);
    }
    return message;
  }
}

/** A refusal that is too long is cut, since its code is still worth having. @param {{message?: unknown}} fields */
function readError(fields) {
  const { message } = fields;
  const cut = typeof message === "string" ? [...message].slice(0, LONGEST_MESSAGE).join("") : message;
  return read("Error", { ...fields, message: cut });
}
