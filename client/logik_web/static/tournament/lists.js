/** What a tournament's page holds beside the tournament's state: the pages of its lists, and the round on show. */

import { Status } from "../game/concepts.js";
import { pairingsOf } from "../game/pairings.js";
import { screenStorage } from "../net/storage.js";
import { coalesced } from "../net/timing.js";
import { PagedList, pageOf } from "../ui/paging.js";

/** @import {Tournament} from "../net/tournament.js" */

const PAIRINGS_A_PAGE = 20;
export const CROSS_TABLE_LINES = 32;

export class TournamentLists {
  standings = new PagedList("standings", (page) => this.#readStandings(page));
  pairings = new PagedList("pairings", (page) => this.#readPairings(page));
  crossTable = new PagedList("cross table", (page) => this.#readCrossTable(page));
  /** Whether the cross table is kept up during the rounds too. A browser that is told to print waits for nothing. */
  mayBePrinted = false;
  #tournament;
  /** The round that the viewer has turned back to. It is 0 for the current one, whichever that becomes. */
  #earlier = screenStorage.get("round", 0);
  #allGames = coalesced(() => this.#readAllGames());
  #known = { version: -1, placings: /** @type {Placing[]} */ ([]) };

  /** @param {Tournament} tournament */
  constructor(tournament) {
    this.#tournament = tournament;
  }

  load() {
    return Promise.all([this.standings.load(), this.pairings.load(), this.crossTable.load()]);
  }

  /** @param {number} round */
  turnToRound(round) {
    this.#earlier = round < this.#tournament.state.round ? round : 0;
    screenStorage.set("round", this.#earlier);
    return this.pairings.turnTo(1);
  }

  /** @param {number} page */
  async #readStandings(page) {
    const { standings, more } = page === 1 ? this.#tournament.state : await this.#tournament.page(page);
    return { entries: standings, more };
  }

  /** @param {number} page */
  async #readPairings(page) {
    const { state } = this.#tournament;
    const round = this.#earlier || state.round;
    const all = this.#earlier
      ? pairingsOf(await this.#allGames()).filter((each) => each.round === round)
      : state.pairings;
    return { ...pageOf(all, page, PAIRINGS_A_PAGE), round };
  }

  /** @param {number} page */
  async #readCrossTable(page) {
    const { status, round } = this.#tournament.state;
    const all = (status === Status.OVER || this.mayBePrinted) && round > 0 ? await this.#allGames() : [];
    return { ...pageOf(all, page, CROSS_TABLE_LINES), all };
  }

  /** Every player's games take a request a page, so a reading serves for as long as its version. */
  async #readAllGames() {
    const { version } = this.#tournament.state;
    if (version !== this.#known.version) this.#known = { version, placings: await this.#tournament.standings() };
    return this.#known.placings;
  }
}
