/** Every result of a tournament: player by player for a round robin, and round by round for a Swiss. */

import { Format, Status } from "../game/concepts.js";
import { _, number, pgettext } from "../game/translation.js";
import { joined, playerName } from "../game/wording.js";
import { matchPath, root } from "../net/address.js";
import { labelled, make } from "../ui/dom.js";
import { writePoints } from "./points.js";
import { column, placingLines, rankColumn } from "./table.js";

/** @import {Child} from "../ui/dom.js" */
/** @import {Column} from "./table.js" */

/** @typedef {[from: number, to: number]} Span */
/** @typedef {{sign: string, meaning: string, applies: (game: Encounter) => boolean}} Mark */

/** @param {TournamentListing} about @returns {Mark[]} */
function marksOf({ status }) {
  const undecided = status === Status.OVER ? _("not counted") : _("playing");
  return [
    { sign: "†", meaning: _("by forfeit"), applies: (game) => game.forfeit },
    { sign: "*", meaning: _("corrected"), applies: (game) => game.corrected },
    { sign: "…", meaning: undecided, applies: (game) => game.points === null },
  ];
}

/**
 * `marked` is the id of a player whose line stands out. `rows` and `columns` choose a part of a large table.
 * `byNumber` has a Swiss give an opponent's line in place of their name.
 * @param {Placing[]} placings all of them, with their `games` @param {TournamentListing} about
 * @param {{marked?: string, rows?: Span, columns?: Span, byNumber?: boolean}} [options]
 */
export function crossTable(placings, about, { marked, rows = [0, Infinity], columns = [0, Infinity], byNumber } = {}) {
  const numbers = column("rank", pgettext("a player's number", "No."), (_placing, line) => number(rows[0] + line + 1));
  const first = isRoundRobin(about) || byNumber ? numbers : rankColumn();
  const results = resultColumns(placings, about, byNumber).slice(...columns);
  const lines = placingLines(placings.slice(...rows), marked, first, results);
  const scrolling = { class: "scrolls", role: "group", "aria-label": _("Cross table"), tabindex: 0 };
  return make("div", "cross-table", make("div", scrolling, make("table", "placings", lines)), legend(placings, about));
}

/** @param {TournamentListing} about */
export const isRoundRobin = (about) => about.format === Format.ROUND_ROBIN;

/** @param {Placing[]} placings @param {TournamentListing} about @returns {Column[]} */
export function resultColumns(placings, about, byNumber = false) {
  const marks = marksOf(about);
  /** @param {Player} player */
  const lineOf = ({ id }) => `(${number(placings.findIndex(({ player }) => player.id === id) + 1)})`;
  const rounds = Array.from({ length: about.round }, (_none, index) => index + 1);
  if (!isRoundRobin(about)) return rounds.map((round) => roundColumn(round, marks, byNumber ? lineOf : playerName));
  const columns = placings.map((opponent, index) => opponentColumn(opponent, index, marks));
  const anyBye = placings.some((placing) => byesOf(placing).length > 0);
  return anyBye ? [...columns, column("game", _("Byes"), pointsByBye)] : columns;
}

/** @param {number} round @param {Mark[]} marks @param {(opponent: Player) => string} nameOf @returns {Column} */
function roundColumn(round, marks, nameOf) {
  /** @param {Placing} placing */
  function cell({ games }) {
    const game = games.find((each) => each.round === round);
    if (!game) return make("td", "game", "–");
    const name = game.opponent ? nameOf(game.opponent) : _("bye");
    const opponent = make("bdi", { class: "opponent", translate: game.opponent && "no" }, name);
    return make("td", "game", outcome(game, marks, opponent));
  }
  return { style: "game", label: pgettext("tournament", "Round {round}", { round }), cell };
}

/** @param {Placing} opponent @param {number} index @param {Mark[]} marks @returns {Column} */
function opponentColumn({ player: opponent }, index, marks) {
  /** @param {Placing} placing */
  function cell({ player, games }) {
    if (player.id === opponent.id) return make("td", "game self");
    const outcomes = games.filter((game) => game.opponent?.id === opponent.id).map((game) => outcome(game, marks));
    return make("td", "game", make("div", "meetings", outcomes));
  }
  return { style: "game", label: make("span", { title: playerName(opponent) }, number(index + 1)), cell };
}

/** @param {Placing} placing */
function pointsByBye(placing) {
  const byes = byesOf(placing);
  return byes.length > 0 && writePoints(byes.reduce((sum, bye) => sum + (bye.points ?? 0), 0));
}

/** @param {Placing} placing */
const byesOf = ({ games }) => games.filter((game) => !game.opponent);

/** @param {Encounter} game @param {Mark[]} known @param {Child} [detail] */
function outcome(game, known, detail) {
  const { match, opponent, points, round } = game;
  const marks = known.filter(({ applies }) => applies(game));
  const written = points === null ? "" : writePoints(points);
  const result = make("b", "", written, ...marks.map(({ sign }) => sign));
  const attributes = { class: "outcome", "data-points": points };
  if (!match) return make("span", attributes, result, detail);
  const meeting = _("Round {round} against {name}", { round, name: playerName(opponent) });
  const label = joined(" · ", meeting, written, ...marks.map(({ meaning }) => meaning));
  return make("a", { ...attributes, href: new URL(matchPath(match), root).href, ...labelled(label) }, result, detail);
}

/** Explains the marks that are in use. @param {Placing[]} placings @param {TournamentListing} about */
function legend(placings, about) {
  const used = marksOf(about).filter(({ applies }) => placings.some(({ games }) => games.some(applies)));
  const lines = used.map(({ sign, meaning }) => make("li", "", make("b", "", sign), " ", meaning));
  return used.length > 0 && make("ul", "cross-marks", lines);
}

/**
 * Cuts things into the fewest pages, and shares them evenly. There is always one page.
 * @param {number} total @param {number} most on a page @returns {Span[]}
 */
export function spans(total, most) {
  const pages = Math.max(Math.ceil(total / most), 1);
  const each = Math.ceil(total / pages);
  return Array.from({ length: pages }, (_nothing, page) => [page * each, (page + 1) * each]);
}
