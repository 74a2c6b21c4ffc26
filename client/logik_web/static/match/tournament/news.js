/**
 * What a tournament says of one of its matches.
 *
 * A player follows the tournament, because the organiser can decide their match while it goes on. A spectator only
 * looks, because a club shares one allowance of requests.
 */

import { pairingsOf } from "../../game/pairings.js";
import { unlessRefused } from "../../net/socket.js";
import { allStandings, followTournament } from "../../net/tournament.js";
import { redraw } from "../../ui/dom.js";

/** @import {Match} from "../../net/match.js" */
/** @import {Tournament} from "../../net/tournament.js" */

export class TournamentNews {
  /** @type {Tournament | undefined} */
  followed;
  #match;
  #signal;
  #hasEnded;
  /** What a spectator saw. @type {{state: TournamentPage, pairing?: Pairing & {round: number}} | undefined} */
  #seen;

  /** @param {Match} match @param {string} id the tournament's @param {AbortSignal} signal */
  constructor(match, id, signal) {
    this.id = id;
    this.#match = match;
    this.#signal = signal;
    this.#hasEnded = Boolean(match.state.result);
    if (match.state.seat === null) this.#look();
    else this.#keepUp();
  }

  get state() {
    return this.followed?.state ?? this.#seen?.state;
  }

  get game() {
    return this.state?.own?.games.find(({ match }) => match === this.#match.id) ?? this.#seen?.pairing;
  }

  follow() {
    const { result, seat } = this.#match.state;
    if (!result || this.#hasEnded) return;
    this.#hasEnded = true;
    if (seat === null) this.#look();
    else if (this.followed) unlessRefused(this.followed.refresh());
  }

  async #look() {
    const { client, id } = this.#match;
    const state = await client.request("tournament", { tournament: this.id }, this.#signal);
    const current = state.pairings.find(({ match }) => match === id);
    const pairing = current
      ? { ...current, round: state.round }
      : pairingsOf(await allStandings(client, this.id, this.#signal)).find(({ match }) => match === id);
    this.#seen = { state, pairing };
    redraw();
  }

  async #keepUp() {
    this.followed = await followTournament(this.#match.client, this.id, this.#signal);
    this.followed.onchange = redraw;
    redraw();
  }
}
