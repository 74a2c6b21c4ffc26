/** One match as this tab sees it: kept up to date, and checked against the server's own commitments. */

import { audit } from "../game/audit.js";
import { breakerOf } from "../game/judge.js";
import { same, writeKeys } from "../game/pegs.js";
import { _ } from "../game/translation.js";
import { amend, boardOf, dueIn, fold, latestRound, note, renew, turnsOf } from "../game/view.js";
import { Refusal } from "./socket.js";
import { countedDown } from "./timing.js";

/** @import {Client} from "./client.js" */
/** @import {Heard} from "./connection.js" */

/**
 * Watch a match until the signal. Watching takes no seat.
 * @param {Client} client @param {string} id @param {AbortSignal} signal @returns {Promise<Match>}
 */
export function follow(client, id, signal) {
  return new Promise((resolve, reject) => {
    /** @type {Match | undefined} */
    let match;
    client.listen((heard) => {
      if (match) match.hear(heard);
      else if (heard.type === "state" && heard.match === id) {
        match = new Match(client, heard, signal);
        resolve(match);
      } else if (heard.type === "connected") watch();
    }, signal);
    const watch = () => client.request("watch", { match: id }, signal).catch(reject);
    // Also before the state has come, since the server may have acted on `watch` by then.
    signal.addEventListener("abort", () => client.request("unwatch", { match: id }).catch(() => {}));
    watch();
  });
}

export class Match {
  /** Every mismatch found so far. @type {Set<string>} */
  faults = new Set();
  /** For a spectator or a coached player, by seat: how many codes fit the hints so far. @type {Map<number, number>} */
  codesLeft = new Map();
  /** For a duel's spectator. A turn's stand until the next turn's have come. @type {Chances | null} */
  chances = null;
  onchange = () => {};
  /** The server no longer has the match, as after a restore. Loaded afresh, its page says so as for any dead link. */
  ongone = () => location.reload();
  #signal;
  /** Stored moves that the view does not show yet. @type {{round: number, turn: number, pegs: Peg[]}[]} */
  #accepted = [];
  #promptedAt;
  #claimableAt;
  #sending = false;
  #resyncing = false;
  #counted = "";

  /** @param {Client} client @param {State} state @param {AbortSignal} signal ends the watching */
  constructor(client, state, signal) {
    this.#signal = signal;
    this.client = client;
    this.id = state.match;
    this.state = state;
    /** The latest state that came whole. What has happened since was heard live. */
    this.snapshot = state;
    this.#promptedAt = client.stamp;
    this.#claimableAt = client.stamp;
    for (const fault of audit(null, state)) this.faults.add(fault);
    this.#count();
  }

  /** The prompt, if it is waiting for this player. */
  get due() {
    const { prompt, seat } = this.state;
    return prompt && seat !== null && prompt.seats.includes(seat) && !this.#played(prompt) ? prompt : null;
  }

  /**
   * What a seat's clock shows now. A bank shows while it stands still too. A clock that runs shows nothing from the
   * moment that the connection is in doubt until the server has told the time again.
   * @param {number} seat
   */
  secondsLeft(seat) {
    const { prompt } = this.state;
    if (!prompt?.seats.includes(seat)) return prompt?.banks?.[seat] ?? null;
    const left = countedDown(dueIn({ prompt, seat }), this.#promptedAt);
    // In the grace after an outage, there is more time to move than the bank holds.
    return prompt.banks && left !== null ? Math.min(prompt.banks[seat], left) : left;
  }

  /** While the opponent is disconnected, the seconds until the win can be claimed. */
  get claimIn() {
    return countedDown(this.state.claim_in, this.#claimableAt);
  }

  /** @param {"resign" | "rematch" | "decline"} type @param {object} fields */
  ask(type, fields = {}) {
    return this.client.request(type, { match: this.id, ...fields });
  }

  /**
   * Answer a prompt with a code (turn 0) or a guess.
   * @param {Pick<Prompt, "round" | "turn">} move @param {Peg[]} pegs
   */
  async play({ round, turn }, pegs) {
    this.#sending = true;
    try {
      if (turn) await this.client.request("guess", { match: this.id, round, turn, guess: pegs });
      else await this.client.request("set_code", { match: this.id, round, code: pegs });
      this.#accepted.push({ round, turn, pegs });
    } catch (error) {
      if (error instanceof Refusal && error.code === "already_played") this.#resync();
      throw error;
    } finally {
      this.#sending = false;
      this.#change(this.state);
    }
  }

  /** @param {Heard} heard */
  hear(heard) {
    const { stamp } = this.client;
    if (stamp === null) {
      this.#promptedAt = null;
      this.#claimableAt = null;
    }
    if (heard.type === "connected") this.#resync();
    if (!("match" in heard) || heard.match !== this.id) return;
    if (heard.type === "state" || heard.type === "claimable") this.#claimableAt = stamp;
    if (heard.type === "state") {
      this.#promptedAt = stamp;
      this.snapshot = heard;
      this.#change(renew(this.state, heard));
    } else if ("seq" in heard) this.#fold(heard);
    else this.#change(note(this.state, heard));
  }

  /** @param {MatchEvent} event */
  #fold(event) {
    const { seq, seat } = this.state;
    if (event.seq > seq + 1) this.#resync();
    if (event.seq !== seq + 1) return;
    if (event.type === "prompt" || ("banks" in event && event.banks)) this.#promptedAt = this.client.stamp;
    // Events hold no secrets, so the pegs of a move made on another device come only with a state.
    const unknownCode = event.type === "code_set" && event.maker === seat && !this.#played({ ...event, turn: 0 });
    const unknownGuess = event.type === "guessed" && event.seat === seat && !this.#played(event);
    const seated = event.type === "joined" && event.player.id === this.client.player?.id;
    if (seated || (seat !== null && !this.#sending && (unknownCode || unknownGuess))) this.#resync();
    this.#change(fold(this.state, event));
  }

  /** @param {{round: number, turn: number}} move */
  #played({ round, turn }) {
    return this.#accepted.some((move) => move.round === round && move.turn === turn);
  }

  /** @param {State} state */
  #change(state) {
    for (const fault of audit(this.state, state)) this.faults.add(fault);
    this.state = state;
    this.#accepted = this.#accepted.filter(({ round, turn, pegs }) => !this.#place(round, turn, pegs));
    this.#count();
    this.onchange();
  }

  /**
   * Put an accepted move into the view, or compare it with what is there. Gives false until its event has come.
   * @param {number} round @param {number} turn @param {Peg[]} pegs
   */
  #place(round, turn, pegs) {
    const { seat, prompt } = this.state;
    if (seat === null || (prompt?.round === round && prompt.turn === turn && prompt.seats.includes(seat))) return false;
    const board = boardOf(this.state, round, turn ? seat : breakerOf(seat));
    if (!board || turn > board.rows.length + 1) return false;
    const shown = turn ? (board.rows[turn - 1]?.guess ?? board.pending) : board.code;
    if (!shown) this.state = amend(this.state, round, board.breaker, turn ? { pending: pegs } : { code: pegs });
    else if (!same(shown, pegs)) {
      const played = { row: writeKeys(pegs) };
      if (turn) this.faults.add(_("You played {row}, but the server shows another guess.", played));
      else this.faults.add(_("You played {row}, but the server shows another code.", played));
    }
    return true;
  }

  async #count() {
    const { seat, coached, prompt, result } = this.state;
    const round = latestRound(this.state);
    const turn = turnsOf(this.state, round);
    const allowed = (seat === null || coached) && !result;
    const position = allowed && (turn || prompt?.turn) ? `${round}:${turn}` : "";
    if (position === this.#counted) return;
    this.#counted = position;
    this.codesLeft = new Map();
    if (!position) return;
    // The count is an extra, and a busy solver is no reason to disturb anyone.
    const reply = await this.client.request("count", { match: this.id, round, turn }, this.#signal).catch(() => null);
    if (position !== this.#counted) return;
    this.codesLeft = new Map(reply?.counts.map(({ seat, codes }) => [seat, codes]));
    this.chances = reply?.chances ?? null;
    this.onchange();
  }

  async #resync() {
    if (this.#resyncing) return;
    this.#resyncing = true;
    try {
      await this.client.request("watch", { match: this.id }, this.#signal);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "no_such_match")) throw error;
      if (!this.#signal.aborted) this.ongone();
    } finally {
      this.#resyncing = false;
    }
  }
}
