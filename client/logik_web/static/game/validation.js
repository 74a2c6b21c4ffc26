/**
 * The edge of the page: what a server says is checked here once, so that nothing further in has to. The twin of
 * logik_protocol/validation.py.
 *
 * A message is first decoded by its shape, which drops unknown fields and fills in missing ones. A field's name means
 * the same in every message, so one walk then checks them all. It asks only whether a message is possible. Whether its
 * hints and its result are true is the audit's business.
 */

import { Mode } from "./concepts.js";
import { breakerOf } from "./judge.js";
import { same } from "./pegs.js";
import { tables } from "./tables.js";

/**
 * @typedef {{seats: number, rounds: number, rows: number, pegs: number | null, colours: number, name: number}} Bounds
 */

const MOST_PEGS = 10;
const ROUNDING = 0.001;
const LONGEST_TEXT = 500;
const LONGEST_LIST = 10_000;
const LARGEST_NUMBER = 1e11;
// Only what no release will ever allow, since a later server may take names that this release would refuse.
const NEVER_IN_A_NAME = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/u;

const MATCH_KINDS = ["State", "Listing"];
const TOURNAMENT_KINDS = ["TournamentPage", "TournamentListing"];
const SEAT_FIELDS = ["seat", "seats", "maker", "breaker", "winner", "forfeited", "online", "offers"];
const ROW_FIELDS = ["code", "guess", "pending", "better"];
const SIGNED_FIELDS = ["value", "before", "after", "luck", "lucky_points", "lucky_rows"];

/** The message names what was wrong, for whoever works on the server. */
export class Impossible extends Error {}

/** @param {unknown} holds @param {string} what @returns {asserts holds} */
export function insist(holds, what) {
  if (!holds) throw new Impossible(`The server sent an impossible ${what}.`);
}

/**
 * Gives the message, or throws `Impossible`.
 * @param {string} kind one of `tables.shapes` @param {unknown} fields
 * @param {State} [about] the match that it concerns, as it was known until now
 */
export function read(kind, fields, about) {
  const message = decode(kind, fields, kind);
  if (about && kind === "State") {
    insist(same(message.settings, about.settings) && same(message.rules, about.rules), "change of rules");
  }
  checkStruct(kind, message, boundsOf(about ?? {}));
  return message;
}

/** What no single event shows: that together they have made boards which fit the match. @param {State} state */
export function checkBoards({ boards, rules }) {
  const places = new Set(boards.map(({ round, breaker }) => `${round}:${breaker}`));
  insist(places.size === boards.length, "pair of boards");
  for (const { round, breaker, maker, rows } of boards) {
    insist(round >= 1 && breaker === breakerOf(maker) && rows.length <= rules.rows, "board");
  }
}

/** @type {Record<string, (value: unknown) => boolean>} */
const PRIMITIVES = {
  string: (value) => typeof value === "string",
  boolean: (value) => typeof value === "boolean",
  integer: Number.isInteger,
  number: Number.isFinite,
  scalar: (value) => typeof value === "string" || Number.isFinite(value),
};

/** @param {string} shape as shapes.py writes it @param {any} value @param {string} field @returns {any} */
function decode(shape, value, field) {
  if (shape.endsWith("?")) return value === null ? null : decode(shape.slice(0, -1), value, field);
  if (shape.endsWith("[]")) {
    insist(Array.isArray(value), field);
    return value.map((each) => decode(shape.slice(0, -2), each, field));
  }
  const isMap = value instanceof Object && !Array.isArray(value);
  if (shape.endsWith("{}")) {
    insist(isMap, field);
    for (const each of Object.values(value)) decode(shape.slice(0, -2), each, field);
    return value;
  }
  if (shape in tables.shapes) {
    insist(isMap, field);
    const entries = tables.shapes[shape].map(([name, inner, otherwise]) => [
      name,
      decode(inner, name in value ? value[name] : otherwise, name),
    ]);
    return Object.fromEntries(entries);
  }
  insist(PRIMITIVES[shape]?.(value) ?? shape.split("|").includes(value), field);
  return value;
}

/**
 * What a match allows. With no settings, what any match does.
 * @param {{settings?: Terms, rules?: Rules}} match @returns {Bounds}
 */
function boundsOf({ settings, rules }) {
  return {
    seats: settings?.mode === Mode.SOLO ? 1 : 2,
    rounds: settings ? settings.rounds || 1 : tables.most.rounds,
    rows: settings?.rows ?? tables.most.rows,
    pegs: rules?.pegs ?? null,
    colours: rules?.colours ?? tables.colours.length,
    name: tables.most.name,
  };
}

/** @param {string} kind @param {any} struct @param {Bounds} outer */
function boundsWithin(kind, struct, outer) {
  if (MATCH_KINDS.includes(kind)) return boundsOf(struct);
  if (TOURNAMENT_KINDS.includes(kind)) {
    return { ...boundsOf({}), rounds: tables.most.cycles * tables.most.entrants, name: tables.most.tournamentName };
  }
  return kind === "Player" ? boundsOf({}) : outer;
}

/** @param {string} kind @param {any} struct @param {Bounds} outer */
function checkStruct(kind, struct, outer) {
  const bounds = boundsWithin(kind, struct, outer);
  if (MATCH_KINDS.includes(kind)) insist(struct.players.length === bounds.seats, "number of players");
  for (const [field, shape] of tables.shapes[kind]) checkField(field, shape.replace(/\W+$/, ""), struct[field], bounds);

  if (kind === "Terms") checkTerms(struct);
  if (kind === "Pairing") insist(struct.players.length === (struct.match === null ? 1 : 2), "number of players");
  if (kind === "Chances") checkChances(struct);
  if (kind === "State") {
    checkRules(struct);
    checkBoards(struct);
  }
  if ("black" in struct) insist(struct.black + struct.white <= (bounds.pegs || MOST_PEGS), "hint");
}

/**
 * @param {string} field @param {string} kind of the value, or of its entries @param {any} value @param {Bounds} bounds
 */
function checkField(field, kind, value, bounds) {
  if (typeof value === "string") checkText(field, value, bounds);
  else if (typeof value === "number") checkNumber(field, value, bounds);
  else if (Array.isArray(value) && ROW_FIELDS.includes(field)) checkRow(value, bounds);
  else if (Array.isArray(value)) {
    if (field === "banks") insist(value.length === bounds.seats, field);
    insist(value.length <= (SEAT_FIELDS.includes(field) ? bounds.seats : LONGEST_LIST), field);
    for (const each of value) checkField(field, kind, each, bounds);
  } else if (value !== null && kind in tables.shapes) checkStruct(kind, value, bounds);
}

/** @param {string} field @param {string} text @param {Bounds} bounds */
function checkText(field, text, bounds) {
  const { name, chat } = tables.most;
  // Characters are counted as Python counts them.
  insist([...text].length <= ({ name: bounds.name, tag: name, text: chat }[field] ?? LONGEST_TEXT), field);
  if (field === "name") insist(text && !NEVER_IN_A_NAME.test(text), field);
}

/** @param {string} field @param {number} value @param {Bounds} bounds */
function checkNumber(field, value, { seats, rounds, rows }) {
  const least = SIGNED_FIELDS.includes(field) ? -LARGEST_NUMBER : 0;
  const most = SEAT_FIELDS.includes(field) ? seats - 1 : ({ round: rounds, turn: rows }[field] ?? LARGEST_NUMBER);
  insist(value >= least && value <= most, field);
}

/** @param {Peg[]} row @param {Bounds} bounds */
function checkRow(row, { pegs, colours }) {
  insist(pegs === null ? row.length <= MOST_PEGS : row.length === pegs, "row");
  for (const peg of row) insist(peg === null || (peg >= 0 && peg < colours), "peg");
}

/** @param {Chances} chances */
function checkChances({ wins, draw }) {
  insist(wins.length === 2 && Math.abs(wins[0] + wins[1] + draw - 1) <= ROUNDING, "set of chances");
}

/** @param {Terms} terms */
function checkTerms(terms) {
  const most = { ...tables.most, bank: tables.most.clock };
  for (const field of /** @type {const} */ (["rows", "rounds", "clock", "bank"])) {
    const value = terms[field];
    insist(value === null || (value >= 1 && value <= most[field]), field);
  }
}

/**
 * A variant that this release does not know is welcome, if it can be drawn and has a legal code.
 * @param {State} state
 */
function checkRules({ settings: { variant, rows }, rules }) {
  const drawable = rules.pegs >= 1 && rules.pegs <= MOST_PEGS && rules.colours <= tables.colours.length;
  const playable = drawable && rules.rows === rows && rules.colours * rules.repeats >= rules.pegs;
  const known = Object.hasOwn(tables.variants, variant);
  insist(known ? same(rules, { ...tables.variants[variant].rules, rows }) : playable, "set of rules");
}
