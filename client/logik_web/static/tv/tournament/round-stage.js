/** While it runs: the standings, beside the round's boards or, in a pause, its results and the countdown. */

import { obstacleToJoining } from "../../game/tournament-wording.js";
import { _, listed, number } from "../../game/translation.js";
import { playerName } from "../../game/wording.js";
import { pointsOf, remarkOn, scoreOf } from "../../standings/points.js";
import { standingsTable } from "../../standings/table.js";
import { make } from "../../ui/dom.js";
import { nameplate } from "../../ui/entries.js";
import { grid, tileView } from "../grid.js";
import { joinSign } from "./join-sign.js";
import { slides } from "./slides.js";

/** @import {Projector} from "./projector.js" */
/** @import {RoundBoards} from "./round-boards.js" */

/** @param {Projector} projector @param {TournamentPage} state @param {Placing[]} placings */
export function roundStage(projector, state, placings) {
  const { tournament, boards } = projector;
  const standings = slides(placings.length, 1, (rows) => standingsTable(placings.slice(...rows)));
  const sign = !obstacleToJoining(state.about) && joinSign(tournament, _("You can still join"));
  return make(
    "div",
    "round stage",
    make("div", "side", make("section", "panel", standings), sign),
    boards ? play(boards, state.pairings) : pause(tournament.countdown, state.round, projector.topFirst(state)),
  );
}

/** @param {RoundBoards} boards @param {Pairing[]} pairings */
function play({ games, shown }, pairings) {
  const tiles = shown.map(({ board, game, tile }) => tileView(tile, boardLabel(board, game)));
  const finished = games.filter(({ award }) => award).length;
  const names = listed(pairings.filter(({ match }) => !match).map(({ players }) => playerName(players[0])));
  const footer = make(
    "p",
    "boards-footer",
    make("span", "", _("Boards finished: {finished} of {boards}", { finished, boards: games.length })),
    make("span", "", names && _("Bye: {names}", { names })),
  );
  return make("div", "round-boards", grid(tiles, 2), footer);
}

/** @param {number} board @param {Pairing} game */
function boardLabel(board, game) {
  const [white, black] = game.players.map((player) => make("bdi", { translate: "no" }, playerName(player)));
  const score = scoreOf(game);
  const between = score ? make("b", "", score) : make("span", "quiet", "–");
  const remark = make("small", "", remarkOn(game));
  return make("h2", "board-label", make("small", "", number(board)), white, between, black, remark);
}

/** @param {string} countdown @param {number} round the one that is over @param {Pairing[]} pairings */
function pause(countdown, round, pairings) {
  const title = round > 0 && make("h2", "", _("Results of round {round}", { round }));
  const results = slides(pairings.length, 1, (rows) => resultList(pairings.slice(...rows)));
  const timer = make("p", { class: "countdown", role: "timer" }, countdown);
  return make("div", "pause", timer, make("section", "panel", title, results));
}

/** @param {Pairing[]} pairings */
function resultList(pairings) {
  return make("ul", { class: "round-results", "aria-label": _("Results") }, pairings.map(resultLine));
}

/** @param {Pairing} pairing */
function resultLine(pairing) {
  const [white, black] = pairing.players;
  const points = pointsOf(pairing);
  return make(
    "li",
    "",
    side(white, points[0]),
    make("b", "", scoreOf(pairing)),
    black ? side(black, points[1]) : make("span", "quiet", _("bye")),
    make("small", "remark", remarkOn(pairing)),
  );
}

/** @param {Player} player @param {number} points */
const side = (player, points) => make("div", { class: "entrant", "data-points": points }, nameplate(player, ""));
