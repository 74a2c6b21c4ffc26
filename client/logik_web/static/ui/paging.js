/** A list that is shown a page at a time. Back and a reload return to that page. */

import { _ } from "../game/translation.js";
import { screenStorage } from "../net/storage.js";
import { button } from "./controls.js";
import { make, redraw } from "./dom.js";

/** @template {{entries: unknown[], more: boolean}} Page */
export class PagedList {
  /** The latest page to have come. @type {(Page & {page: number}) | undefined} */
  shown;
  #key;
  #read;
  #asked = 0;
  #answered = 0;

  /** @param {string} name unique on the screen @param {(page: number) => Promise<Page>} read */
  constructor(name, read) {
    this.#key = `${name} page`;
    this.#read = read;
    this.page = screenStorage.get(this.#key, 1);
  }

  /** @param {number} page @returns {Promise<void>} */
  turnTo(page) {
    this.page = page;
    screenStorage.set(this.#key, page);
    return this.load();
  }

  /** If its page has emptied, the list falls back a page, so that it never looks empty while it has entries. */
  async load() {
    const { page } = this;
    const asked = ++this.#asked;
    const reply = await this.#read(page);
    if (asked < this.#answered) return;
    this.#answered = asked;
    if (reply.entries.length > 0 || page === 1) this.shown = { ...reply, page };
    else if (page === this.page) await this.turnTo(page - 1);
    redraw();
  }
}

/** @template T @param {T[]} all @param {number} page @param {number} size */
export const pageOf = (all, page, size) => ({
  entries: all.slice((page - 1) * size, page * size),
  more: page * size < all.length,
});

/** @param {PagedList<any>} list */
export function pager(list) {
  const { page = 1, more } = list.shown ?? {};
  if (page === 1 && !more) return null;
  return make(
    "div",
    "pager buttons",
    button(_("Previous"), () => list.turnTo(page - 1), { disabled: page === 1 }),
    make("span", "quiet", _("Page {page}", { page })),
    button(_("Next"), () => list.turnTo(page + 1), { disabled: !more }),
  );
}
