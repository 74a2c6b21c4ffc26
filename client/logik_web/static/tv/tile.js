/** One match on the TV: whether it still earns its place, and how much of it fits there. */

import { _ } from "../game/translation.js";
import { joined, termsInWords } from "../game/wording.js";
import { boards } from "../match/board.js";
import { scoreLine } from "../match/score.js";
import { faults, liveChances, statusLine } from "../match/status.js";
import { follow } from "../net/match.js";
import { Refusal } from "../net/socket.js";
import { every, TICK_MS } from "../net/timing.js";
import { make as describe, mount, redraw } from "../ui/dom.js";
import { make } from "../ui/old-dom.js";

/** @import {Listing} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */
/** @import {Match} from "../net/match.js" */

/** A turn this old gives way to a livelier match. It is the default clock, so most matches never get there. */
export const STALLED_SECONDS = 180;
/** A turn this old is not being played now. */
export const UNPLAYED_SECONDS = 600;
/** Time enough to reload a page, or to come back after a restart. */
const DESERTED_SECONDS = 30;
const RESULT_SECONDS = 15;

const now = () => performance.now() / 1000;

export class Tile {
  element = make("article", "tile");
  #watching = new AbortController();
  /** @type {Match | undefined} */
  #match;
  #gone = false;
  #turn;
  #turnBegan;
  /** @type {number | null} */
  #desertedAt = null;
  /** @type {number | null} */
  #endedAt = null;

  /** @param {Client} client @param {Pick<Listing, "match" | "round" | "turn" | "idle">} listing */
  constructor(client, listing) {
    this.id = listing.match;
    this.#turn = `${listing.round}:${listing.turn}`;
    this.#turnBegan = now() - (listing.idle ?? 0);
    follow(client, this.id, this.#watching.signal).then(
      (match) => this.#present(match),
      (error) => {
        this.#vanish();
        if (!(error instanceof Refusal)) throw error;
      },
    );
  }

  /** The seconds since its turn began. */
  get idle() {
    return now() - this.#turnBegan;
  }

  /** Whether the server has refused to show its match. */
  get gone() {
    return this.#gone;
  }

  /** Whether it should make way for a match that is being played. */
  get stalled() {
    return this.#endedAt === null && (this.#desertedAt !== null || this.idle > STALLED_SECONDS);
  }

  /** Whether it should leave, even with nothing to take its place. */
  get spent() {
    if (this.#gone) return true;
    if (this.#endedAt !== null) return now() - this.#endedAt > RESULT_SECONDS;
    if (this.#desertedAt !== null && now() - this.#desertedAt > DESERTED_SECONDS) return true;
    return this.idle > UNPLAYED_SECONDS;
  }

  /** @param {Listing | undefined} listing its entry among the matches being played */
  note(listing) {
    if (listing) this.#turnBegan = now() - (listing.idle ?? 0);
    // The list is one page long, so on a busy server being left out of it proves nothing.
    const deserted = !listing && !this.#match?.state.online.length;
    this.#desertedAt = deserted ? (this.#desertedAt ?? now()) : null;
  }

  close() {
    this.#watching.abort();
    this.element.remove();
  }

  /** @param {Match} match */
  #present(match) {
    const { signal } = this.#watching;
    if (signal.aborted) return;
    const terms = () => joined(" · ", termsInWords(match.state.settings), match.state.coached && _("coached"));
    const parts = () => [faults(match), statusLine(match), scoreLine(match.state), liveChances(match), boards(match)];
    mount(this.element, () => !this.#gone && [...parts(), describe("small", "terms", terms())], signal);
    every(TICK_MS, signal, redraw);
    this.#match = match;
    match.ongone = () => this.#vanish();
    match.onchange = () => {
      this.#keepTime(match);
      redraw();
    };
    match.onchange();
  }

  /** @param {Match} match */
  #keepTime({ state: { prompt, result } }) {
    if (result) this.#endedAt ??= now();
    const turn = prompt ? `${prompt.round}:${prompt.turn}` : this.#turn;
    if (turn !== this.#turn) this.#turnBegan = now();
    this.#turn = turn;
  }

  #vanish() {
    this.#gone = true;
    redraw();
  }
}
