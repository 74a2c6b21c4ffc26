/** One tournament as this tab sees it. */

import { Attendance, Status } from "../game/concepts.js";
import { countdownInWords } from "../game/tournament-wording.js";
import { Refusal, unlessRefused } from "./socket.js";
import { coalesced, countedDown, NEVER } from "./timing.js";

/** @import {Client} from "./client.js" */

/** A club shares one address, and so one allowance of requests. */
const REST_MS = 300;

/**
 * Follow a tournament until the signal. It rejects with the server's refusal if there is no such tournament.
 * @param {Client} client @param {string} id @param {AbortSignal} signal @returns {Promise<Tournament>}
 */
export async function followTournament(client, id, signal) {
  const tournament = new Tournament(client, id, signal);
  await tournament.refresh();
  return signal.aborted ? NEVER : tournament;
}

/**
 * All the standings, each with its games. If a result comes between two pages, they are read again.
 * @param {Client} client @param {string} id @param {AbortSignal} signal @returns {Promise<Placing[]>}
 */
export async function allStandings(client, id, signal) {
  /** @param {number} page */
  const read = (page) => client.request("tournament", { tournament: id, page, games: true }, signal);
  for (;;) {
    const pages = [await read(1)];
    while (pages[pages.length - 1].more) pages.push(await read(pages.length + 1));
    if (pages.every(({ version }) => version === pages[0].version)) return pages.flatMap((page) => page.standings);
  }
}

/** The asker's game that still has no result. @param {TournamentPage} state */
export const gameDue = ({ status, own }) =>
  status === Status.LIVE ? own?.games.find(({ match, points }) => match && points === null) : undefined;

export class Tournament {
  /** The latest state, with the first page of the standings. */
  state = /** @type {TournamentPage} */ ({});
  onchange = () => {};
  /** The server says only that a tournament has changed, and a round's end can say so a hundred times. */
  refresh = coalesced(() => this.#load(), REST_MS);
  #signal;
  /** @type {number | null} */
  #toldAt = null;

  /** @param {Client} client @param {string} id @param {AbortSignal} signal ends the following */
  constructor(client, id, signal) {
    this.client = client;
    this.id = id;
    this.#signal = signal;
    client.listen((heard) => {
      if (client.stamp === null) this.#toldAt = null;
      const changed = heard.type === "tournament_changed" && heard.tournament === id;
      if (changed || heard.type === "connected" || heard.type === "renamed") unlessRefused(this.refresh());
    }, signal);
    signal.addEventListener("abort", () =>
      unlessRefused(client.request("tournament", { tournament: id, follow: false })),
    );
  }

  /** During a pause, the seconds until the next round. Otherwise null, as it is while the connection is in doubt. */
  get nextRoundIn() {
    return countedDown(this.state.next_round_in, this.#toldAt);
  }

  /** During a pause, what it is waiting for and how long. Otherwise "", as it is for a player who was removed. */
  get countdown() {
    const { attendance, organiser } = this.state.about;
    const isOut = attendance === Attendance.REMOVED && organiser.id !== this.client.player?.id;
    return isOut ? "" : countdownInWords(this.state, this.nextRoundIn);
  }

  /**
   * Something that a person does. It happens now or is refused, and `state` then shows it.
   * @param {"join_tournament" | "leave_tournament" | "start_tournament" | "correct_result" | "remove_player"
   *   | "end_tournament"} type @param {object} fields
   */
  async ask(type, fields = {}) {
    await this.client.attempt(type, { tournament: this.id, ...fields }, this.#signal);
    await this.refresh();
  }

  /** @param {number} page of the standings */
  page(page) {
    return this.client.request("tournament", { tournament: this.id, page }, this.#signal);
  }

  standings() {
    return allStandings(this.client, this.id, this.#signal);
  }

  async #load() {
    try {
      this.state = await this.client.request("tournament", { tournament: this.id, follow: true }, this.#signal);
    } catch (error) {
      // The server no longer has it, as after a restore. Loaded afresh, its page says so as for any dead link.
      if (error instanceof Refusal && error.code === "no_such_tournament" && this.state.about) location.reload();
      throw error;
    }
    this.#toldAt = this.client.stamp;
    if (!this.#signal.aborted) this.onchange();
  }
}
