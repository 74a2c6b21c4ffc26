/** Which page of one list is shown. Back and a reload return to it. */

import { _ } from "../game/translation.js";
import { screenStorage } from "../net/storage.js";
import { button } from "./old-controls.js";
import { make } from "./old-dom.js";

export class Paging {
  #key;
  #load;

  /** @param {string} list its name, unique on the screen @param {() => unknown} load shows the current page */
  constructor(list, load) {
    this.#key = `${list} page`;
    this.#load = load;
    this.page = screenStorage.get(this.#key, 1);
  }

  /** @param {number} page */
  turnTo(page) {
    this.page = page;
    screenStorage.set(this.#key, page);
    this.#load();
  }

  /**
   * Whether a reply is fit to show. It is not if the page has been turned since, or has emptied: the list then falls
   * back a page, so that it never looks empty while it has entries.
   * @param {number} page the one that was asked for @param {unknown[]} entries
   */
  accepts(page, entries) {
    if (page !== this.page) return false;
    if (entries.length > 0 || page === 1) return true;
    this.turnTo(page - 1);
    return false;
  }

  /** @param {boolean} more */
  buttons(more) {
    const { page } = this;
    if (page === 1 && !more) return null;
    return make(
      "div",
      { class: "buttons pager", "data-key": this.#key, "data-repeatable": true },
      button(_("Previous"), () => this.turnTo(page - 1), { disabled: page === 1 }),
      make("span", "quiet", _("Page {page}", { page })),
      button(_("Next"), () => this.turnTo(page + 1), { disabled: !more }),
    );
  }
}
