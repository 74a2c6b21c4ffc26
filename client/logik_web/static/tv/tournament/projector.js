/** What a tournament's projector has to show. */

import { Status } from "../../game/concepts.js";
import { coalesced } from "../../net/timing.js";
import { isRoundRobin } from "../../standings/cross-table.js";
import { RoundBoards } from "./round-boards.js";

/** @import {Tournament} from "../../net/tournament.js" */

export class Projector {
  /** A state with all its standings, once there is one. @type {{state: TournamentPage, placings: Placing[]} | null} */
  shown = null;
  /** While a round is being played. @type {RoundBoards | null} */
  boards = null;
  /** Long standings take several requests, and more changes may come meanwhile. */
  catchUp = coalesced(() => this.#read());
  /** The players' ids, as they stood when the round began. It holds for the round, so that no board jumps. */
  #order = { round: 0, ids: /** @type {string[]} */ ([]) };
  #signal;

  /** @param {Tournament} tournament @param {AbortSignal} signal */
  constructor(tournament, signal) {
    this.tournament = tournament;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.boards?.close());
  }

  /** The server puts the leaders first only in a Swiss. @param {TournamentPage} state */
  topFirst({ about, pairings }) {
    const { ids } = this.#order;
    /** @param {Pairing} pairing */
    const best = ({ match, players }) => (match ? Math.min(...players.map(({ id }) => ids.indexOf(id))) : ids.length);
    return isRoundRobin(about) ? [...pairings].sort((one, other) => best(one) - best(other)) : pairings;
  }

  async #read() {
    const { state } = this.tournament;
    const needsAll = state.more || state.status === Status.OVER;
    const placings = needsAll ? await this.tournament.standings() : state.standings;
    if (this.#signal.aborted) return;
    const isNewRound = state.round !== this.#order.round;
    const isPlayed = state.status === Status.LIVE && state.next_round_in === null;
    this.shown = { state, placings };
    if (isNewRound) this.#order = { round: state.round, ids: placings.map(({ player }) => player.id) };
    if (isNewRound || !isPlayed) {
      this.boards?.close();
      this.boards = null;
    }
    if (!isPlayed) return;
    this.boards ??= new RoundBoards(this.tournament.client);
    this.boards.show(this.topFirst(state));
  }
}
