/** A list or a table in a box that nobody can scroll. What is too long is cut into pages, which turn by themselves. */

import { _ } from "../../game/translation.js";
import { spans } from "../../standings/cross-table.js";
import { make, redraw, stateful } from "../../ui/dom.js";

/** @import {Span} from "../../standings/cross-table.js" */
/** @import {Child} from "../../ui/dom.js" */

const PAGE_MS = 10_000;
/** No screen takes more rows or columns, so no more are drawn to find out. */
const MOST_ON_A_PAGE = 80;

/** How much fits is found by drawing it, and then less until nothing sticks out. */
export const slides = stateful(() => {
  const began = performance.now();
  let room = { size: "", rows: MOST_ON_A_PAGE, columns: MOST_ON_A_PAGE };

  /** @param {HTMLElement} box @param {number} rows @param {number} columns those that are drawn in it */
  function measure({ clientWidth, clientHeight, scrollWidth, scrollHeight }, rows, columns) {
    const size = `${clientWidth} ${clientHeight}`;
    if (size !== room.size) room = { size, rows: MOST_ON_A_PAGE, columns: MOST_ON_A_PAGE };
    else if (scrollHeight > clientHeight && rows > 1) room.rows = fewer(rows, clientHeight / scrollHeight);
    else if (scrollWidth > clientWidth && columns > 1) room.columns = fewer(columns, clientWidth / scrollWidth);
    else return;
    redraw();
  }

  /** @param {number} rows @param {number} columns @param {(rows: Span, columns: Span) => Child} draw */
  return (rows, columns, draw) => {
    const pages = spans(rows, room.rows).flatMap((band) => spans(columns, room.columns).map((part) => [band, part]));
    const page = Math.floor((performance.now() - began) / PAGE_MS) % pages.length;
    const [band, part] = pages[page];
    const whenDrawn = (/** @type {HTMLElement} */ box) => measure(box, band[1] - band[0], part[1] - part[0]);
    const place = pages.length > 1 && _("Page {page} of {pages}", { page: page + 1, pages: pages.length });
    return make(
      "div",
      "slides",
      make("div", { class: "slide", whenDrawn }, draw(band, part)),
      make("p", "page-number", place),
    );
  };
});

/** @param {number} count @param {number} part of them that is in sight, which is less than all */
const fewer = (count, part) => Math.max(Math.floor(count * part), 1);
