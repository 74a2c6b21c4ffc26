/** A match in words. Whatever a player wrote goes through `isolated`. */

import { decidingScores, roundScores, standing } from "./judge.js";

/** @import {Player, Rating, Result, Rules, State, Terms, Verdict} from "./messages.js" */

/** @typedef {Pick<State, "players" | "seat">} Seated */

export const SEAT_NAMES = ["White", "Black"];
export const UNITS = { d: 86400, h: 3600, m: 60, s: 1 };

/** The flag of Wales and its like are spelt with tag characters, which anywhere else would hide text. */
const FLAG = /(\u{1f3f4}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{3,7}\u{e007f})/u;
const INVISIBLE = /(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u;
const FLAG_OR_INVISIBLE = new RegExp(`${FLAG.source}|${INVISIBLE.source}`, "gu");

/** Text that cannot reorder the sentence around it. Right-to-left scripts start at U+0590. @param {string} text */
export function isolated(text) {
  const safe = text.replace(FLAG_OR_INVISIBLE, (_, flag) => flag ?? "\ufffd");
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
export function nameInSeat({ players }, seat) {
  const twins = players.length > 1 && playerName(players[0]) === playerName(players[1]);
  return playerName(players[seat]) + (twins ? tag(players[seat]) : "");
}

/** The viewer comes first. @param {Seated} state @param {number[]} seats */
export function names(state, seats) {
  const others = seats.filter((seat) => seat !== state.seat).map((seat) => nameInSeat(state, seat));
  return (others.length < seats.length ? ["you", ...others] : others).join(" and ");
}

/** To begin a sentence with. @param {Seated} state @param {number | null} seat */
export const whose = (state, seat) =>
  seat === null ? "The server's" : seat === state.seat ? "Your" : `${nameInSeat(state, seat)}'s`;

/** @param {Seated} state */
export const title = (state) =>
  state.players.length > 1 ? `${nameInSeat(state, 0)} v ${nameInSeat(state, 1)}` : `${nameInSeat(state, 0)}, solo`;

/** @param {Terms} settings */
export function termsInWords({ variant, mode, rounds, scoring, rows, clock }) {
  const scored = rounds ? `, ${rounds} rounds scored by ${scoring}` : "";
  return `${variant} ${mode}${scored}, ${count(rows, "row")}, ${clock ? `${duration(clock)} a move` : "no clock"}`;
}

/** @param {Rules} rules */
export function codeRule({ pegs, colours, repeats, empty }) {
  const limit = repeats === 1 ? "no colour twice" : `no colour more than ${repeats} times`;
  const gaps = { peg: " An empty slot counts as one more colour.", guesses: " A guess may leave slots empty." }[empty];
  return `A code is ${pegs} pegs of ${colours} colours, ${repeats >= pegs ? "which may repeat" : limit}.${gaps ?? ""}`;
}

/** The outcome and its reason, from the viewer's side. @param {State} state @param {Result} verdict */
export const result = (state, verdict) => `${headline(state, verdict)}: ${reason(state, verdict)}.`;

/** @param {Seated} state @param {Verdict} verdict */
function headline(state, { outcome, winner }) {
  if (outcome === "aborted") return "The match is aborted";
  if (outcome === "draw") return "It is a draw";
  if (winner === null) return state.seat === 0 ? "You lose" : `${nameInSeat(state, 0)} loses`;
  if (winner === state.seat) return "You win";
  return `${state.seat === null ? "" : "You lose, "}${nameInSeat(state, winner)} wins`;
}

/** @param {State} state @param {Result} verdict */
function reason(state, { outcome, winner, reason, forfeited }) {
  if (outcome === "aborted" && state.players.includes(null)) {
    return reason === "resigned" ? "the invitation was withdrawn" : "the invitation expired";
  }
  if (outcome === "aborted") return abortReason(names(state, forfeited), reason);
  if (reason === "score") return scoreReason(state);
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
    resigned: `${losers} resigned`,
    timeout: `${losers} ran out of time`,
    abandoned: `${losers} abandoned the match`,
  };
  return reasons[reason] ?? isolated(reason);
}

/** @param {string} who is empty for a match stored by version 1.0.0 @param {string} reason */
function abortReason(who, reason) {
  if (reason === "resigned") return `${who || "a player"} resigned before the first rows were revealed`;
  if (reason === "timeout") return `${who || "a player"} ran out of time before the first rows were revealed`;
  return `${who || "a player"} abandoned it before the first rows were revealed`;
}

/** The winner's score comes first. @param {State} state */
function scoreReason({ settings, boards }) {
  const deciding = decidingScores(settings, boards);
  if (!deciding) return `the scores are level, at ${standing(settings, boards, 0).join(", ")} each`;
  const low = Math.min(...deciding.scores);
  const high = Math.max(...deciding.scores);
  if (settings.scoring === "total") return `the total score is ${low} against ${high}`;
  if (deciding.place === 0) return `the best round scored ${low} against ${high}`;
  const level = standing(settings, boards, 0).slice(0, deciding.place).join(", ");
  return `the best rounds are level at ${level}, and the next best scored ${low} against ${high}`;
}

/** How an alternating match is won. @param {Terms} settings */
export function scoringRule({ scoring, rows }) {
  const round = `A round scores the rows used, or ${rows + 1} if the code held.`;
  const best = "The lowest single round wins. If those are level, the next lowest decides, and so on.";
  return `${round} ${scoring === "best" ? best : "The lower total wins."}`;
}

/** A seat's score so far: `3, 5` with the best round first, or the total. @param {State} state @param {number} seat */
export function runningScore({ settings, boards }, seat) {
  return roundScores(settings, boards, seat).length ? standing(settings, boards, seat).join(", ") : "–";
}

/** @param {State} state */
export function ratingChanges(state) {
  const changes = (state.result?.ratings ?? []).map(
    ({ seat, before, after, provisional }) =>
      `${nameInSeat(state, seat)} ${rating({ value: after, provisional })} (${signed(after - before)})`,
  );
  return changes.length ? `Ratings: ${changes.join(", ")}.` : "";
}
