/** A match in words. Whatever a player wrote goes through `isolated`. */

/** @import {Player, Rating, Rules, State, Terms, Verdict} from "./messages.js" */
/** @typedef {Pick<State, "players" | "seat">} Seated */

export const SEAT_NAMES = ["White", "Black"];
export const UNITS = { d: 86400, h: 3600, m: 60, s: 1 };

/** Text that cannot reorder the sentence around it. Right-to-left scripts start at U+0590. @param {string} text */
export function isolated(text) {
  const safe = text.replace(/(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, "\ufffd");
  return /[\u0590-\uffff]/.test(safe) ? `\u2068${safe}\u2069` : safe;
}

/** @param {number} value */
export const number = (value) => value.toLocaleString("en");

/** @param {number} value @param {string} noun */
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** @param {number} value @param {number} digits */
export const signed = (value, digits = 0) =>
  `${Number(value.toFixed(digits)) < 0 ? "−" : "+"}${Math.abs(value).toFixed(digits)}`;

/** The two largest units: `2d 3h`, `3m`, `45s`. @param {number} seconds */
export function duration(seconds) {
  let left = Math.ceil(seconds);
  const parts = [];
  for (const [unit, size] of Object.entries(UNITS)) {
    if (left >= size || parts.length) parts.push(left >= size ? `${Math.floor(left / size)}${unit}` : "");
    left %= size;
  }
  return parts.slice(0, 2).join(" ").trim() || "0s";
}

/** @param {Player | null} player */
export function playerName(player) {
  if (!player) return "(free seat)";
  return isolated(player.name) + (player.bot && !player.name.endsWith(" bot") ? " (bot)" : "");
}

/** `#k3v7`. The server's own bots, whose tags are in capitals, need none. @param {{tag: string} | null} player */
export const tag = (player) => (player && !/[A-Z]/.test(player.tag) ? `#${player.tag}` : "");

/** @param {Rating | null | undefined} rated */
export const rating = (rated) => (rated ? `${rated.value}${rated.provisional ? "?" : ""}` : "");

/** With its tag only if both players have the same name. @param {Seated} state @param {number} seat */
export function name({ players }, seat) {
  const twins = players.length > 1 && playerName(players[0]) === playerName(players[1]);
  return playerName(players[seat]) + (twins ? tag(players[seat]) : "");
}

/** @param {Seated} state @param {number[]} seats */
export const names = (state, seats) =>
  seats.map((seat) => (seat === state.seat ? "you" : name(state, seat))).join(" and ");

/** To begin a sentence with. @param {Seated} state @param {number | null} seat */
export const whose = (state, seat) =>
  seat === null ? "The server's" : seat === state.seat ? "Your" : `${name(state, seat)}'s`;

/** @param {Seated} state */
export const title = (state) =>
  state.players.length > 1 ? `${name(state, 0)} v ${name(state, 1)}` : `${name(state, 0)}, solo`;

/** @param {Terms} settings */
export function terms({ variant, mode, rounds, scoring, rows, clock }) {
  const scored = rounds ? `, ${rounds} rounds scored by ${scoring}` : "";
  return `${variant} ${mode}${scored}, ${count(rows, "row")}, ${clock ? `${duration(clock)} a move` : "no clock"}`;
}

/** @param {Rules} rules */
export function codeRule({ pegs, colours, repeats, empty }) {
  const limit = repeats === 1 ? "no colour twice" : `no colour more than ${repeats} times`;
  const gaps = { peg: " An empty slot counts as one more colour.", guesses: " A guess may leave slots empty." }[empty];
  return `A code is ${pegs} pegs of ${colours} colours, ${repeats >= pegs ? "which may repeat" : limit}.${gaps ?? ""}`;
}

/** The outcome and its reason, from the viewer's side. @param {State} state @param {Verdict} verdict */
export const result = (state, verdict) => `${headline(state, verdict)}: ${reason(state, verdict)}.`;

/** @param {Seated} state @param {Verdict} verdict */
function headline(state, { outcome, winner }) {
  if (outcome === "aborted") return "The match is aborted";
  if (outcome === "draw") return "It is a draw";
  if (winner === null) return state.seat === 0 ? "You lose" : `${name(state, 0)} loses`;
  if (winner === state.seat) return "You win";
  return `${state.seat === null ? "" : "You lose, "}${name(state, winner)} wins`;
}

/** @param {State} state @param {Verdict} verdict */
function reason(state, { outcome, winner, reason }) {
  if (outcome === "aborted" && state.players.includes(null)) {
    return reason === "resigned" ? "the invitation was withdrawn" : "the invitation expired";
  }
  if (outcome === "aborted") {
    const what = { resigned: "a player resigned", timeout: "time ran out" }[reason] ?? "it was abandoned";
    return `${what} before the first rows were revealed`;
  }
  const rows = count(Math.max(0, ...state.boards.map((board) => board.rows.length)), "row");
  const losers = names(
    state,
    [...state.players.keys()].filter((seat) => seat !== winner),
  );
  /** @type {Record<string, string>} */
  const reasons = {
    cracked: `the code was cracked in ${rows}`,
    both_cracked: `both codes were cracked in ${rows}`,
    out_of_rows: "the rows ran out",
    score: winner === null ? "the scores are level" : "on the score",
    resigned: `${losers} resigned`,
    timeout: `${losers} ran out of time`,
    abandoned: `${losers} abandoned the match`,
  };
  return reasons[reason] ?? isolated(reason);
}

/** @param {State} state */
export function ratingChanges(state) {
  const changes = (state.result?.ratings ?? []).map(
    ({ seat, before, after, provisional }) =>
      `${name(state, seat)} ${rating({ value: after, provisional })} (${signed(after - before)})`,
  );
  return changes.length ? `Ratings: ${changes.join(", ")}.` : "";
}
