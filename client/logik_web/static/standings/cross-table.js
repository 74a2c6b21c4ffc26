/** Every result of a tournament: player by player for a round robin, and round by round for a Swiss. */

import { Format, Status } from "../game/concepts.js";
import { _, number, pgettext } from "../game/translation.js";
import { joined, playerName } from "../game/wording.js";
import { matchPath, root } from "../net/address.js";
import { make } from "../ui/dom.js";
import { writePoints } from "./points.js";
import { heading, nameCell, playerLine, scoreCells } from "./table.js";

/** @import {Encounter, Placing, TournamentListing} from "../game/messages.js" */
/** @import {Child, Described} from "../ui/dom.js" */

/** @typedef {{label: Child, cell: (placing: Placing, marks: Mark[]) => Described}} Column */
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
 * @param {Placing[]} placings all of them, with their `games` @param {TournamentListing} about
 * @param {{marked?: string, rows?: Span, columns?: Span}} [options]
 */
export function crossTable(placings, about, { marked, rows = [0, Infinity], columns = [0, Infinity] } = {}) {
  const byPlayer = isRoundRobin(about);
  const marks = marksOf(about);
  const shown = resultColumns(placings, about).slice(...columns);
  const head = make(
    "tr",
    "",
    heading("rank", byPlayer ? pgettext("a player's number", "No.") : "#"),
    heading("player", _("Player")),
    heading("points", _("Points")),
    heading("tiebreak", _("Tie-break")),
    shown.map(({ label }) => heading("game", label)),
  );
  const lines = placings.slice(...rows).map((placing, index) =>
    playerLine(
      placing,
      marked,
      make("td", "rank", number(byPlayer ? rows[0] + index + 1 : placing.rank)),
      nameCell(placing),
      scoreCells(placing),
      shown.map(({ cell }) => cell(placing, marks)),
    ),
  );
  const table = make("table", "placings", make("thead", "", head), make("tbody", "", lines));
  return make(
    "div",
    "cross-table",
    make("div", { class: "scrolls", role: "group", "aria-label": _("Cross table"), tabindex: 0 }, table),
    legend(
      placings.flatMap(({ games }) => games),
      marks,
    ),
  );
}

/** @param {TournamentListing} about */
export const isRoundRobin = (about) => about.format === Format.ROUND_ROBIN;

/** @param {Placing[]} placings @param {TournamentListing} about @returns {Column[]} */
export function resultColumns(placings, about) {
  if (!isRoundRobin(about)) return Array.from({ length: about.round }, (_nothing, index) => roundColumn(index + 1));
  const columns = placings.map(opponentColumn);
  return placings.some((placing) => byesOf(placing).length > 0) ? [...columns, byesColumn()] : columns;
}

/** @param {number} round @returns {Column} */
function roundColumn(round) {
  return {
    label: pgettext("tournament", "Round {round}", { round }),
    cell({ games }, marks) {
      const game = games.find((each) => each.round === round);
      if (!game) return make("td", "game", "–");
      const name = game.opponent ? playerName(game.opponent) : _("bye");
      return gameCell(game, marks, make("bdi", { class: "opponent", translate: game.opponent && "no" }, name));
    },
  };
}

/** @param {Placing} opponent @param {number} index @returns {Column} */
function opponentColumn({ player: opponent }, index) {
  return {
    label: make("span", { title: playerName(opponent) }, number(index + 1)),
    cell({ player, games }, marks) {
      if (player.id === opponent.id) return make("td", "game self");
      const game = games.find((each) => each.opponent?.id === opponent.id);
      return game ? gameCell(game, marks) : make("td", "game");
    },
  };
}

/** @returns {Column} */
function byesColumn() {
  return {
    label: _("Byes"),
    cell(placing) {
      const byes = byesOf(placing);
      const points = byes.reduce((sum, bye) => sum + (bye.points ?? 0), 0);
      return make("td", "game", byes.length > 0 && writePoints(points));
    },
  };
}

/** @param {Placing} placing */
const byesOf = ({ games }) => games.filter((game) => !game.opponent);

/** @param {Encounter} game @param {Mark[]} known @param {Child} [detail] */
function gameCell(game, known, detail) {
  const { match, opponent, points, round } = game;
  const marks = known.filter(({ applies }) => applies(game));
  const written = points === null ? "" : writePoints(points);
  const result = make("b", "", written, ...marks.map(({ sign }) => sign));
  const attributes = { class: "game", "data-points": points };
  if (!match) return make("td", attributes, make("span", "outcome", result, detail));
  const meeting = _("Round {round} against {name}", { round, name: playerName(opponent) });
  const label = joined(" · ", meeting, written, ...marks.map(({ meaning }) => meaning));
  const href = new URL(matchPath(match), root).href;
  return make(
    "td",
    attributes,
    make("a", { href, class: "outcome", title: label, "aria-label": label }, result, detail),
  );
}

/** Explains the marks that are in use. @param {Encounter[]} games @param {Mark[]} marks */
function legend(games, marks) {
  const used = marks.filter(({ applies }) => games.some(applies));
  const lines = used.map(({ sign, meaning }) => make("li", "", make("b", "", sign), " ", meaning));
  return used.length > 0 && make("ul", "cross-marks", lines);
}
