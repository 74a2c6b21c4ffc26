/** One match on the TV: whether it still earns its place, and how much of it fits there. */

import { _ } from "../game/translation.js";
import { joined, termsInWords } from "../game/wording.js";
import { Boards } from "../match/boards.js";
import { liveChances } from "../match/live-chances.js";
import { StatusLine } from "../match/status.js";
import { follow } from "../net/match.js";
import { Refusal } from "../net/socket.js";
import { fill, make, setAttributes } from "../ui/old-dom.js";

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

/** Heights of a row, as parts of the screen's shorter side: one that carries across a room, and the least that does. */
const ROW = { ample: 1 / 28, least: 1 / 40 };
const LEAST_ROW_PX = 22;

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

  /** Shares the height among the rows. Of a board that is too long for that, it shows the latest. */
  fit() {
    const used = this.#rowsInUse();
    for (const board of this.element.querySelectorAll(".board")) {
      const list = /** @type {HTMLElement} */ (board.querySelector(".rows"));
      const code = /** @type {HTMLElement} */ (board.querySelector(".code .row"));
      const rows = [...list.children];
      const room = list.getBoundingClientRect().height + code.getBoundingClientRect().height;
      const shown = rowsToShow(room, used, rows.length);
      const first = Math.max(used - shown, 0);
      for (const [index, row] of rows.entries()) row.toggleAttribute("hidden", index < first || index >= first + shown);
      setAttributes(/** @type {HTMLElement} */ (board), { "--row-height": `${Math.floor(room / (shown + 1))}px` });
    }
  }

  #rowsInUse() {
    const lists = [...this.element.querySelectorAll(".rows")];
    return Math.max(0, ...lists.map((list) => list.querySelectorAll(".played, .current").length));
  }

  /** @param {Match} match */
  #present(match) {
    const { signal } = this.#watching;
    if (signal.aborted) return;
    const status = new StatusLine(match);
    const boards = new Boards(match, signal);
    const chances = liveChances(match);
    const terms = joined(" · ", termsInWords(match.state.settings), match.state.coached && _("coached"));
    fill(this.element, status.element, chances.element, boards.element, make("small", "terms", terms));
    this.#match = match;
    match.ongone = () => this.#vanish();
    match.onchange = () => {
      this.#keepTime(match);
      status.update();
      chances.update();
      boards.update();
      this.fit();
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
    fill(this.element);
  }
}

/**
 * How many of a board's rows to draw. Pegs shrink to keep played rows in view, but not to show empty ones.
 * @param {number} room the pixels that they share with the code's row @param {number} used @param {number} rows
 */
function rowsToShow(room, used, rows) {
  /** @param {number} part */
  const fitting = (part) => Math.floor(room / Math.max(part * Math.min(innerWidth, innerHeight), LEAST_ROW_PX)) - 1;
  const wanted = Math.max(fitting(ROW.ample), Math.min(used, fitting(ROW.least)), 1);
  return Math.min(wanted, rows);
}
