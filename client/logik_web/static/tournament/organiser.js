/**
 * What a tournament's organiser can do. Each request names what it acts on, so that one which comes twice or late
 * repeats what the server has already done, and starts no other round.
 */

import { Attendance, Format, isServersBot, Status } from "../game/concepts.js";
import { tables } from "../game/tables.js";
import { browserStorage } from "../net/storage.js";

/** @import {Tournament} from "../net/tournament.js" */

export class Organiser {
  /** @param {Tournament} tournament @param {AbortSignal} signal the screen's, with which a question lapses */
  constructor(tournament, signal) {
    this.tournament = tournament;
    this.signal = signal;
  }

  get mayStart() {
    const { status, about, next_round_in: pause, waiting } = this.tournament.state;
    return status === Status.OPEN ? about.entrants >= 2 : pause !== null && !waiting;
  }

  get takesBots() {
    const { status, round, about } = this.tournament.state;
    return round !== about.rounds && !(status === Status.LIVE && about.format === Format.ROUND_ROBIN);
  }

  /** @param {string} level */
  hasBot(level) {
    const placing = this.tournament.state.standings.find(({ player }) => tables.levelByTag[player.tag] === level);
    return placing?.attendance === Attendance.PLAYING;
  }

  /** The standings leave out whoever was removed before their first pairing, so this browser remembers them. */
  get removedUnseen() {
    const { standings } = this.tournament.state;
    return this.#removed.filter(({ id }) => !standings.some(({ player }) => player.id === id));
  }

  /** @param {Player} player */
  async remove(player) {
    await this.tournament.ask("remove_player", { player: player.tag });
    this.#note(player, !isServersBot(player));
  }

  /** A person then comes back by their own choice. @param {Player} player */
  async readmit(player) {
    const playsOn = isServersBot(player) && this.tournament.state.status !== Status.OVER;
    if (playsOn) await this.tournament.ask("join_tournament", { bot: tables.levelByTag[player.tag] });
    else await this.tournament.ask("remove_player", { player: player.tag, removed: false });
    this.#note(player, false);
  }

  /** @returns {Player[]} */
  get #removed() {
    return browserStorage.get(`removed from ${this.tournament.id}`, []);
  }

  /** @param {Player} player @param {boolean} removed */
  #note(player, removed) {
    const others = this.#removed.filter(({ id }) => id !== player.id);
    browserStorage.set(`removed from ${this.tournament.id}`, removed ? [...others, player] : others);
  }
}
