/** While it runs: the standings, beside the round's boards or, in a pause, its results and the countdown. */

import { tables } from "../../game/tables.js";
import { _ } from "../../game/translation.js";
import { every, TICK_MS } from "../../net/timing.js";
import { isRoundRobin } from "../../standings/cross-table.js";
import { standingsTable } from "../../standings/table.js";
import { fill, make, refill } from "../../ui/old-dom.js";
import { joinSign } from "./join-sign.js";
import { resultList } from "./results.js";
import { RoundBoards } from "./round-boards.js";
import { Slides } from "./slides.js";

/** @import {Pairing, Placing, TournamentListing, TournamentPage} from "../../game/messages.js" */
/** @import {Tournament} from "../../net/tournament.js" */
/** @import {Stage} from "../tournament.js" */

/** @typedef {{element: HTMLElement, show: (pairings: Pairing[]) => void}} Scene */

/** @param {Tournament} tournament @param {AbortSignal} signal @returns {Stage} */
export function roundStage(tournament, signal) {
  const standings = new Slides(signal);
  const sign = joinSign(tournament, _("You can still join"));
  const side = make("div", "side", make("section", "panel", standings.element), sign);
  const element = make("div", "stage round", side);
  /** @type {{name: string, scene: Scene, over: AbortController} | undefined} */
  let current;
  const topFirst = boardOrder();
  signal.addEventListener("abort", () => current?.over.abort());

  /** @param {number} round @param {boolean} pausing */
  function sceneOf(round, pausing) {
    const name = `${round}:${pausing}`;
    if (current?.name === name) return current.scene;
    current?.over.abort();
    const over = new AbortController();
    const scene = pausing ? pause(tournament, round, over.signal) : new RoundBoards(tournament.client, over.signal);
    current = { name, scene, over };
    fill(element, side, scene.element);
    return scene;
  }

  return {
    element,
    update(state, placings) {
      const { about, round, pairings, next_round_in } = state;
      sign.hidden = !takesLatecomers(about);
      sceneOf(round, next_round_in !== null).show(isRoundRobin(about) ? topFirst(state, placings) : pairings);
      standings.show({ rows: placings.length, draw: (rows) => standingsTable(placings.slice(...rows)) });
    },
  };
}

/** The server puts the leaders first only in a Swiss. The order holds for a whole round, so that no board jumps. */
function boardOrder() {
  let seen = { round: 0, ids: /** @type {string[]} */ ([]) };
  /** @param {Pairing} pairing */
  const best = ({ match, players }) =>
    match ? Math.min(...players.map(({ id }) => seen.ids.indexOf(id))) : seen.ids.length;
  /** @param {TournamentPage} state @param {Placing[]} placings */
  return ({ round, pairings }, placings) => {
    if (round !== seen.round) seen = { round, ids: placings.map(({ player }) => player.id) };
    return [...pairings].sort((one, other) => best(one) - best(other));
  };
}

/** @param {TournamentListing} about */
const takesLatecomers = (about) =>
  !isRoundRobin(about) && about.round !== about.rounds && about.entrants < tables.most.entrants;

/** @param {Tournament} tournament @param {number} round the one that is over @param {AbortSignal} signal @returns {Scene} */
function pause(tournament, round, signal) {
  const countdown = make("p", { class: "countdown", role: "timer" });
  const results = new Slides(signal);
  const title = round > 0 && make("h2", "", _("Results of round {round}", { round }));
  const tick = () => refill(countdown, tournament.countdown);
  every(TICK_MS, signal, tick);
  return {
    element: make("div", "pause", countdown, make("section", "panel", title, results.element)),
    show(pairings) {
      tick();
      results.show({ rows: pairings.length, draw: (rows) => resultList(pairings.slice(...rows)) });
    },
  };
}
