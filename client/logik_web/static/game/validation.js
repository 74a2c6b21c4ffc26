/**
 * What each message from the server can possibly hold. Fields that are not named here may hold anything.
 * It keeps the same limits as logik_protocol/validation.py, and a test compares the two.
 */

import { breakerOf } from "./judge.js";
import { tables } from "./tables.js";

/** @import {Rules, State, Terms} from "./messages.js" */

/** @typedef {{settings: Terms, rules?: Rules}} Subject the match that a value is about */
/** @typedef {(value: any, subject?: Subject) => boolean} Shape */

const MOST = { ...tables.most, name: 32, pegs: 10, clock: 14 * 86400, text: 500, list: 10_000, number: 1e11 };
// Only what no release will ever allow, since a later server may take names that this release would refuse.
const NEVER_IN_A_NAME = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/u;

/** @param {...Shape} shapes @returns {Shape} */
function all(...shapes) {
  return (value, subject) => shapes.every((shape) => shape(value, subject));
}

/** @param {Record<string, Shape>} shapes @returns {Shape} */
function fields(shapes) {
  return (value, subject) =>
    value instanceof Object && Object.entries(shapes).every(([field, shape]) => shape(value[field], subject));
}

/** @param {Shape} shape @returns {Shape} */
function list(shape) {
  return (value, subject) =>
    Array.isArray(value) && value.length <= MOST.list && value.every((each) => shape(each, subject));
}

/** @param {Shape} shape @returns {Shape} */
const orNull = (shape) => (value, subject) => value === null || shape(value, subject);
/** @param {Shape} shape @returns {Shape} */
const optional = (shape) => (value, subject) => shape(value, subject) || value === null || value === undefined;
/** For a match, whose parts are held to its own settings. @param {Shape} shape @returns {Shape} */
const byItself = (shape) => (match) => shape(match, match);
/** @param {number} least @param {number} most @returns {Shape} */
const between = (least, most) => (value) => typeof value === "number" && value >= least && value <= most;
/** @param {number} least @param {number} most */
const whole = (least, most) => all(Number.isInteger, between(least, most));
/** @param {number} most characters, counted as Python counts them @returns {Shape} */
const textOf = (most) => (value) => typeof value === "string" && [...value].length <= most;
/** @param {Subject} [subject] */
const seatsIn = (subject) => (subject?.settings.mode === "solo" ? 1 : 2);

/** @type {Shape} */
const flag = (value) => typeof value === "boolean";
const text = textOf(MOST.text);
const count = whole(0, MOST.number);
const amount = between(0, MOST.number);
const points = whole(-MOST.number, MOST.number);
const luck = between(-MOST.number, MOST.number);
const name = all(textOf(MOST.name), (value) => value !== "" && !NEVER_IN_A_NAME.test(value));

/** @type {Shape} */
const seat = (value, subject) => whole(0, seatsIn(subject) - 1)(value);
const seats = all(list(seat), (value, subject) => value.length <= seatsIn(subject));
/** @type {Shape} */
const round = (value, subject) => whole(0, subject ? (subject.settings.rounds ?? 1) : MOST.rounds)(value);
/** @type {Shape} */
const turn = (value, subject) => whole(0, subject?.settings.rows ?? MOST.rows)(value);
/** @type {Shape} */
const peg = (value, subject) => whole(0, (subject?.rules?.colours ?? tables.colours.length) - 1)(value);
const pegs = all(list(orNull(peg)), ({ length }, subject) =>
  subject?.rules ? length === subject.rules.pegs : length <= MOST.pegs,
);
const row = all(
  fields({ guess: pegs, black: count, white: count }),
  ({ black, white }, subject) => black + white <= (subject?.rules?.pegs ?? MOST.pegs),
);

const rating = fields({ value: points, provisional: flag });
const player = fields({ id: text, name, bot: flag, tag: textOf(MOST.name), rating: orNull(rating) });
const players = all(list(orNull(player)), (value, subject) => value.length === seatsIn(subject));
const game = fields({ variant: text, mode: text });
const settings = all(
  game,
  fields({ rows: whole(1, MOST.rows), rounds: orNull(whole(1, MOST.rounds)) }),
  fields({ scoring: orNull(text), clock: orNull(whole(1, MOST.clock)) }),
);
const prompt = fields({ round, turn, seats, seconds_left: orNull(amount) });
const ratings = list(fields({ seat, before: points, after: points, provisional: flag }));
const result = fields({ outcome: text, winner: orNull(seat), reason: text, ratings, forfeited: seats });
const line = fields({ player, seat: orNull(seat), text: textOf(MOST.chat) });
const presence = fields({ online: seats, spectators: count });
const rematch = fields({ offers: seats, next: orNull(text) });
const commitment = fields({ round, maker: orNull(seat), commitment: text });
const board = all(
  commitment,
  fields({ breaker: seat, code: orNull(pegs), salt: orNull(text), pending: orNull(pegs), rows: list(row) }),
);
const rules = fields({
  pegs: whole(1, MOST.pegs),
  colours: whole(1, tables.colours.length),
  rows: count,
  repeats: count,
  empty: (value) => ["never", "guesses", "peg"].includes(value),
});
const match = all(
  fields({ match: text, settings, private: flag, rated: flag }),
  byItself(fields({ players, seat: orNull(seat), prompt: orNull(prompt), result: orNull(result) })),
);

/** @param {Rules} one @param {Rules} other */
export const sameRules = (one, other) =>
  /** @type {const} */ (["pegs", "colours", "rows", "repeats", "empty"]).every((rule) => one[rule] === other[rule]);

/** A variant that this release does not know is welcome, if it has a legal code. @param {State} state */
function rulesFit({ settings, rules }) {
  if (!Object.hasOwn(tables.variants, settings.variant)) {
    return rules.rows === settings.rows && rules.colours * rules.repeats >= rules.pegs;
  }
  return sameRules(rules, { ...tables.variants[settings.variant].rules, rows: settings.rows });
}

/** What no single event shows: that together they have made boards which fit the match. @param {State} state */
export function boardsFit({ boards, rules }) {
  const distinct = new Set(boards.map((each) => `${each.round}:${each.breaker}`)).size === boards.length;
  const placed = boards.every((each) => each.round >= 1 && each.breaker === breakerOf(each.maker));
  return distinct && placed && boards.every((each) => each.rows.length <= rules.rows);
}

/** What is said about a match that is being followed. @type {Record<string, Shape>} */
export const MATCH_NEWS = {
  joined: fields({ seq: count, seat, player }),
  prompt: all(fields({ seq: count }), prompt),
  code_set: all(fields({ seq: count }), commitment),
  guessed: fields({ seq: count, round, turn, seat }),
  revealed: fields({ seq: count, round, turn, rows: list(all(row, fields({ seat }))) }),
  code_opened: fields({ seq: count, round, maker: orNull(seat), code: pegs, salt: text }),
  ended: all(fields({ seq: count }), result),
  presence,
  chat: line,
  rematch,
};

/** @type {Record<string, Shape>} */
export const MESSAGES = {
  ok: fields({ id: optional(count) }),
  error: fields({ id: optional(count), code: text, message: text, retry_after: optional(amount) }),
  state: all(
    match,
    fields({ seq: count, rules }),
    rulesFit,
    byItself(all(presence, fields({ boards: list(board), chat: list(line), rematch }))),
    boardsFit,
  ),
  paired: fields({ match: text }),
  unqueued: fields({}),
  lobby_changed: fields({ started: orNull(text) }),
  player_changed: fields({ player }),
};

const listings = list(
  all(
    match,
    byItself(fields({ status: text, round, turn, spectators: count })),
    fields({ created_at: amount, ended_at: orNull(amount), idle: orNull(amount) }),
  ),
);
const matchPage = fields({ matches: listings, more: flag });
const queue = list(fields({ player, settings }));
const tally = all(game, fields({ against_bot: flag, draws: count }));
const analysedRow = all(
  row,
  fields({ before: points, after: points, possible: flag, contradicts: list(count), sampled: flag }),
  fields({ worth: amount, best_worth: amount, better: orNull(pegs), luck }),
);
const summary = fields({ seat, rows: count, skill: amount, luck, contradictions: count, sampled: flag });

/** What an `ok` carries, by the request that it answers. @type {Record<string, Shape>} */
export const REPLIES = {
  hello: fields({
    player: orNull(player),
    token: orNull(text),
    matches: list(text),
    server: fields({ version: text, features: list(text), url: orNull(text) }),
  }),
  create: fields({ match: text }),
  rename: fields({ player }),
  lobby: all(matchPage, fields({ queue })),
  unfinished: matchPage,
  history: all(matchPage, fields({ player: orNull(player) })),
  browse: fields({
    queue: fields({ entries: queue, more: flag }),
    open: fields({ entries: listings, more: flag }),
    live: fields({ entries: listings, more: flag }),
  }),
  playing: fields({ matches: listings }),
  leaderboard: fields({
    standings: list(fields({ rank: count, player, matches: count })),
    more: flag,
    rated: list(game),
  }),
  stats: fields({
    server: list(all(tally, fields({ white_wins: count, black_wins: count }))),
    player: list(all(tally, fields({ wins: count, losses: count, rows_needed: list(count) }))),
  }),
  analyse: fields({
    analysis: fields({
      boards: list(fields({ round, breaker: seat, rows: list(analysedRow) })),
      players: list(summary),
    }),
  }),
  count: fields({ counts: list(fields({ seat, rows: count, codes: count })) }),
};
