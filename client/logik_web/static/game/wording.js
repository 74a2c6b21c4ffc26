/** Players, settings and rules in words. Whatever a player wrote goes through `isolated`. */

import { isServersBot, Mode, Scoring } from "./concepts.js";
import { tables } from "./tables.js";
import { _, both, N_, ngettext, number, pgettext, translate, translatePhrase } from "./translation.js";

/** @import {Game, Player, Rating, RatingChange, State, Terms} from "./messages.js" */

/** @typedef {Pick<State, "players" | "seat">} Seated */

export const UNITS = { d: 86400, h: 3600, m: 60, s: 1 };

/** The flag of Wales and its like are spelt with tag characters, which anywhere else would hide text. */
const FLAG = /(\u{1f3f4}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{3,7}\u{e007f})/u;
const INVISIBLE = /(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u;
const FLAG_OR_INVISIBLE = new RegExp(`${FLAG.source}|${INVISIBLE.source}`, "gu");

/** Replaces control and direction characters with a visible mark. @param {string} text */
export const printable = (text) => text.replace(FLAG_OR_INVISIBLE, (_found, flag) => flag ?? "\ufffd");

/** Somebody's input, made fit to repeat in a message. @param {string} text @param {number} limit */
export function quoted(text, limit) {
  const characters = [...text];
  return `'${printable(characters.slice(0, limit).join(""))}${characters.length > limit ? "..." : ""}'`;
}

/** Text that cannot reorder the sentence around it. Right-to-left scripts start at U+0590. @param {string} text */
export function isolated(text) {
  const safe = printable(text);
  return /[\u0590-\uffff]/.test(safe) ? `\u2068${safe}\u2069` : safe;
}

/** @param {number} seat */
export const seatName = (seat) => (seat === 0 ? pgettext("seat", "White") : pgettext("seat", "Black"));

/** @param {{black: number, white: number}} hint */
export function hintInWords({ black, white }) {
  const blacks = ngettext("{count} black", "{count} black", black);
  const whites = ngettext("{count} white", "{count} white", white);
  return `${blacks}, ${whites}`;
}

export const MODES = { [Mode.DUEL]: N_("duel"), [Mode.SOLO]: N_("solo"), [Mode.ALTERNATING]: N_("alternating") };
export const SCORINGS = { [Scoring.BEST]: N_("best"), [Scoring.TOTAL]: N_("total") };

/**
 * A word of the wire. One that a later server has added is shown as it came.
 * @param {Record<string, string>} labels @param {string} word
 */
export const labelOf = (labels, word) => (Object.hasOwn(labels, word) ? translate(labels[word]) : isolated(word));

/**
 * Whole sentences or labels side by side, less those that do not apply.
 * @param {string} separator @param {...unknown} texts
 */
export const joined = (separator, ...texts) => texts.filter(Boolean).join(separator);

/** @param {number} value @param {number} digits */
export const decimal = (value, digits) =>
  number(value, { minimumFractionDigits: digits, maximumFractionDigits: digits, useGrouping: false });

/** @param {number} value @param {number} digits */
export const signed = (value, digits = 0) =>
  `${Number(value.toFixed(digits)) < 0 ? "−" : "+"}${decimal(Math.abs(value), digits)}`;

/** @param {number} share */
export const percent = (share) => number(share, { style: "percent" });

/** The largest unit and the one after it: `2d 3h`, `3m`, `45s`. @param {number} length in seconds */
export function duration(length) {
  const whole = Math.ceil(length);
  const days = Math.floor(whole / UNITS.d);
  const hours = Math.floor((whole % UNITS.d) / UNITS.h);
  const minutes = Math.floor((whole % UNITS.h) / UNITS.m);
  const seconds = whole % UNITS.m;
  if (days) return hours ? _("{days}d {hours}h", { days, hours }) : _("{days}d", { days });
  if (hours) return minutes ? _("{hours}h {minutes}m", { hours, minutes }) : _("{hours}h", { hours });
  if (minutes) return seconds ? _("{minutes}m {seconds}s", { minutes, seconds }) : _("{minutes}m", { minutes });
  return _("{seconds}s", { seconds });
}

/** @param {Player | null} player */
export function playerName(player) {
  if (!player) return _("(free seat)");
  const name = isolated(player.name);
  return player.bot && !isServersBot(player) ? _("{name} (bot)", { name }) : name;
}

/** `#k3v7`. The server's own bots need none. @param {{tag: string} | null} player */
export const tag = (player) => (player?.tag && !isServersBot(player) ? `#${player.tag}` : "");

/** @param {Rating | null | undefined} rated */
export const rating = (rated) => (rated ? `${rated.value}${rated.provisional ? "?" : ""}` : "");

/** `1516? (+16)`. @param {RatingChange} change */
export const changedRating = ({ before, after, provisional }) =>
  `${rating({ value: after, provisional })} (${signed(after - before)})`;

/** With its tag only if both players have the same name. @param {Seated} state @param {number} seat */
export function nameInSeat({ players }, seat) {
  const twins = players.length > 1 && playerName(players[0]) === playerName(players[1]);
  return playerName(players[seat]) + (twins ? tag(players[seat]) : "");
}

/** Without the viewer, whose "you" takes a sentence of its own. @param {Seated} state @param {number[]} seats */
export function othersIn(state, seats) {
  const names = seats.filter((seat) => seat !== state.seat).map((seat) => nameInSeat(state, seat));
  return names.length > 0 ? both(names) : "";
}

/** @param {Seated} state */
export function matchTitle(state) {
  if (state.players.length === 1) return _("{name}, solo", { name: nameInSeat(state, 0) });
  return _("{white} v {black}", { white: nameInSeat(state, 0), black: nameInSeat(state, 1) });
}

/** @param {Game} game */
export const gameName = ({ variant, mode }) => _("{variant} {mode}", { variant, mode: labelOf(MODES, mode) });

/** @param {number} count */
export const rowCount = (count) => ngettext("{count} row", "{count} rows", count);

/** @param {number} count */
export const spectatorCount = (count) => ngettext("{count} spectator", "{count} spectators", count);

/** @param {Terms} settings */
export function termsInWords(settings) {
  const { rounds, rows, clock } = settings;
  const scoring = labelOf(SCORINGS, settings.scoring ?? "");
  return joined(
    ", ",
    gameName(settings),
    rounds && ngettext("{count} round scored by {scoring}", "{count} rounds scored by {scoring}", rounds, { scoring }),
    rowCount(rows),
    clock ? _("{time} a move", { time: duration(clock) }) : _("no clock"),
  );
}

/** What a code is. It is empty for a variant that only a later server knows. @param {string} variant */
export const codeRule = (variant) => tables.variants[variant]?.codeRules?.map(translatePhrase).join(" ") ?? "";

/** It is empty where rounds are not scored. @param {Pick<Terms, "scoring" | "rows">} settings */
export function scoringRule({ scoring, rows }) {
  const { scorings } = tables.rulebook;
  return scoring && Object.hasOwn(scorings, scoring) ? translate(scorings[scoring], { unbroken: rows + 1 }) : "";
}
