/** Players, settings and rules in words. Whatever a player wrote goes through `isolated`. */

import { isServersBot } from "./concepts.js";
import { tables } from "./tables.js";
import { _, date, language, listed, ngettext, number, pgettext, translate, translatePhrase } from "./translation.js";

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

/** A tie goes to the even digit, as in Babel. @param {number} value @param {number} digits */
export const decimal = (value, digits) =>
  number(value, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    useGrouping: false,
    roundingMode: "halfEven",
  });

/** @param {number} value @param {number} digits */
export const signed = (value, digits = 0) =>
  `${Number(value.toFixed(digits)) < 0 ? "−" : "+"}${decimal(Math.abs(value), digits)}`;

/** @param {number} share */
export const percent = (share) => number(share, { style: "percent" });

/** The largest unit and the one after it: `2d 3h`, `3m`, `45s`. @param {number} length in seconds */
export function duration(length) {
  const whole = Math.ceil(length);
  const amounts = Object.entries({
    day: Math.floor(whole / UNITS.d),
    hour: Math.floor((whole % UNITS.d) / UNITS.h),
    minute: Math.floor((whole % UNITS.h) / UNITS.m),
    second: whole % UNITS.m,
  });
  const largest = amounts.findIndex(([, amount]) => amount);
  const shown = largest < 0 ? amounts.slice(-1) : amounts.slice(largest, largest + 2).filter(([, amount]) => amount);
  // One letter after the figure is a habit of English alone.
  const unitDisplay = language() === "en" ? "narrow" : "short";
  return shown.map(([unit, amount]) => number(amount, { style: "unit", unit, unitDisplay })).join(" ");
}

/** @param {number} seconds whole ones */
export const clockFace = (seconds) =>
  seconds >= UNITS.h ? duration(seconds) : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {string} level */
export const botName = (level) => _("Level {level} bot", { level });

/** @param {Player | null} player */
export function playerName(player) {
  if (!player) return _("(free seat)");
  const level = tables.levelByTag[player.tag];
  if (isServersBot(player)) return level ? botName(level) : isolated(player.name);
  const name = isolated(player.name);
  return player.bot ? _("{name} (bot)", { name }) : name;
}

/** `#k3v7`. The server's own bots need none. @param {{tag: string} | null} player */
export const tag = (player) => (player?.tag && !isServersBot(player) ? `#${player.tag}` : "");

/** `Ada#k3v7`, since anyone can take a friend's name. @param {Player | null} player */
export const taggedName = (player) => playerName(player) + tag(player);

/** @param {Rating | null | undefined} rated */
export const rating = (rated) => (rated ? `${rated.value}${rated.provisional ? "?" : ""}` : "");

/** `1516? (+16)`. @param {RatingChange} change */
export const changedRating = ({ before, after, provisional }) =>
  `${rating({ value: after, provisional })} (${signed(after - before)})`;

/** With its tag only if both players have the same name. @param {Seated} state @param {number} seat */
export function nameInSeat({ players }, seat) {
  const twins = players.length > 1 && playerName(players[0]) === playerName(players[1]);
  const player = players[seat];
  // Translators: a bot's name is no proper noun. Quote it if a sentence would otherwise want an article before it.
  if (player && isServersBot(player)) return pgettext("a bot's name", "{name}", { name: playerName(player) });
  return playerName(player) + (twins ? tag(players[seat]) : "");
}

/** @param {Seated} state */
export const namesBySeat = (state) => state.players.map((_player, seat) => nameInSeat(state, seat));

/** Without the viewer, whose "you" takes a sentence of its own. @param {Seated} state @param {number[]} seats */
export function othersIn(state, seats) {
  return listed(seats.filter((seat) => seat !== state.seat).map((seat) => nameInSeat(state, seat)));
}

/** With the player for whom a free seat is kept in that seat. @param {Seated & Pick<State, "invited">} state */
export const withInvited = ({ players, seat, invited }) => ({ players: players.map((each) => each ?? invited), seat });

/** @param {Seated} state */
export function matchTitle(state) {
  if (state.players.length === 1) return _("{name}, solo", { name: nameInSeat(state, 0) });
  return _("{white} v {black}", { white: nameInSeat(state, 0), black: nameInSeat(state, 1) });
}

/** One that a later server has added goes by its id. @param {string} variant */
export const variantTitle = (variant) =>
  Object.hasOwn(tables.variants, variant) ? translate(tables.variants[variant].title) : isolated(variant);

/** @param {string} mode */
export const modeTitle = (mode) => labelOf(tables.titles.modes, mode);

/** @param {Game} game */
export function gameTitle({ variant, mode }) {
  return _("{variant} · {mode}", { variant: variantTitle(variant), mode: modeTitle(mode) });
}

/** @param {string} day such as 2027-03-14 */
export const dailyTitle = (day) =>
  _("Code of {day}", { day: date(Date.parse(day) / 1000, { dateStyle: "medium", timeZone: "UTC" }) });

/** @param {string} name @param {{rematch_rated: boolean}} finished */
export const rematchOffered = (name, { rematch_rated }) =>
  rematch_rated ? _("{name} offers a rated rematch.", { name }) : _("{name} offers a rematch.", { name });

/** @param {string | null} [name] the opponent's, if that is known */
export const startInWords = (name) =>
  name ? _("Your match against {name} has started.", { name }) : _("A match of yours has started.");

/** @param {boolean} rated */
export const ratedOrNot = (rated) => (rated ? _("rated") : _("unrated"));

/** @param {number} count */
export const rowCount = (count) => ngettext("{count} row", "{count} rows", count);

/** @param {number} count */
export const spectatorCount = (count) => ngettext("{count} watching", "{count} watching", count);

/** @param {Terms} settings */
export const termsInWords = (settings) => joined(", ", boardInWords(settings, true), clockInWords(settings));

/** For a line with little room: the clock comes first, and the usual rows go without saying. @param {Terms} settings */
export const briefTerms = (settings) =>
  joined(
    ", ",
    clockInWords(settings),
    boardInWords(settings, settings.rows !== tables.variants[settings.variant]?.rules.rows),
  );

/** @param {Terms} settings @param {boolean} withRows */
function boardInWords(settings, withRows) {
  const { rounds, rows } = settings;
  const scoring = labelOf(tables.titles.scorings, settings.scoring ?? "");
  return joined(
    ", ",
    gameTitle(settings),
    rounds && ngettext("{count} round scored by {scoring}", "{count} rounds scored by {scoring}", rounds, { scoring }),
    withRows && rowCount(rows),
  );
}

/** @param {Pick<Terms, "clock" | "bank" | "increment">} control */
export function clockInWords({ clock, bank, increment }) {
  if (bank) return _("{bank} time bank", { bank: writeBank(bank, increment ?? 0) });
  return clock ? _("{time} a move", { time: duration(clock) }) : _("no clock");
}

/** @param {number} bank @param {number} increment both in seconds */
export function explainBank(bank, increment) {
  const lengths = { bank: duration(bank), increment: duration(increment) };
  if (!increment) return _("Each player has {bank} for the whole match.", lengths);
  return _("Each player has {bank} for the whole match, and gains {increment} with each move.", lengths);
}

/**
 * As chess players do, `3+2` or `0.5+0`, and with units where that would be hard to read.
 * @param {number} bank @param {number} increment both in seconds
 */
export function writeBank(bank, increment) {
  if (bank % 15 === 0 && bank <= 3 * UNITS.h && increment <= 180) return `${number(bank / UNITS.m)}+${increment}`;
  return `${duration(bank)}+${duration(increment)}`;
}

/** What a code is. It is empty for a variant that only a later server knows. @param {string} variant */
export const codeRule = (variant) => tables.variants[variant]?.codeRules?.map(translatePhrase).join(" ") ?? "";

/** It is empty where rounds are not scored. @param {Pick<Terms, "scoring" | "rows">} settings */
export function scoringRule({ scoring, rows }) {
  const { scorings } = tables.rulebook;
  return scoring && Object.hasOwn(scorings, scoring) ? translate(scorings[scoring], { unbroken: rows + 1 }) : "";
}
