/**
 * A list or a table in a box that nobody can scroll.
 *
 * What is a little too long is drawn a little smaller. What is longer still is cut into pages, which turn by
 * themselves. How much fits is found by drawing it, so every line must be as high as the others.
 */

import { _ } from "../../game/translation.js";
import { every } from "../../net/timing.js";
import { fill, make, setAttributes } from "../../ui/old-dom.js";

/** @import {Span} from "../../standings/cross-table.js" */
/** @import {Child} from "../../ui/old-dom.js" */

/** @typedef {{rows: number, columns?: number, draw: (rows: Span, columns: Span) => Child}} Content */

const PAGE_MS = 10_000;
/** The last is the least that carries across a room. */
const SCALES = [1, 0.9, 0.8];
/** No screen takes more rows or columns, so no more are drawn to find out. */
const MOST_ON_A_PAGE = 80;

export class Slides {
  #box = make("div", "slide");
  #place = make("p", "page-number");
  element = make("div", "slides", this.#box, this.#place);
  /** @type {Content} */
  #content = { rows: 0, draw: () => null };
  /** @type {[rows: Span, columns: Span][]} */
  #pages = [];
  #page = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const resizing = new ResizeObserver(() => this.show(this.#content));
    resizing.observe(this.#box);
    signal.addEventListener("abort", () => resizing.disconnect());
    every(PAGE_MS, signal, () => this.#pages.length > 1 && this.#turnTo(this.#page + 1));
  }

  /** It stays on its page, or a busy round would never get past the first. @param {Content} content */
  show(content) {
    this.#content = content;
    const { rows, columns = 1 } = content;
    for (const scale of SCALES) {
      setAttributes(this.#box, { "--scale": scale });
      if (Math.max(rows, columns) <= MOST_ON_A_PAGE && this.#fits(rows, columns)) break;
    }
    const across = spans(columns, (count) => this.#fits(1, count));
    const down = spans(rows, (count) => this.#fits(count, 1));
    this.#pages = down.flatMap((band) => across.map((part) => /** @type {[Span, Span]} */ ([band, part])));
    this.#turnTo(this.#page);
  }

  /** @param {number} rows @param {number} columns */
  #fits(rows, columns) {
    const box = fill(this.#box, this.#content.draw([0, rows], [0, columns]));
    return box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth;
  }

  /** @param {number} page */
  #turnTo(page) {
    const pages = this.#pages.length;
    this.#page = page < pages ? page : 0;
    fill(this.#box, this.#content.draw(...this.#pages[this.#page]));
    fill(this.#place, pages > 1 && _("Page {page} of {pages}", { page: this.#page + 1, pages }));
  }
}

/**
 * Cuts `total` things into the fewest pages that fit, and shares them evenly. There is always one page.
 * @param {number} total @param {(count: number) => boolean} fits @returns {Span[]}
 */
function spans(total, fits) {
  let fitting = 1;
  let tooMany = Math.min(total, MOST_ON_A_PAGE) + 1;
  while (tooMany - fitting > 1) {
    const count = Math.floor((fitting + tooMany) / 2);
    if (fits(count)) fitting = count;
    else tooMany = count;
  }
  const pages = Math.max(Math.ceil(total / fitting), 1);
  const each = Math.ceil(total / pages);
  return Array.from({ length: pages }, (_nothing, page) => [page * each, (page + 1) * each]);
}
