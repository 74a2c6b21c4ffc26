/** How to divide a screen among tiles, and a tile among rows. */

/** The room that a tile needs, in rem. */
const TILE = { width: 30, height: 27 };
/** Text grows no further than this many lines to the wall, which leaves the rest of a large tile to its pegs. */
const FEWEST_LINES = 36;
/** Heights of a row, as parts of the screen's shorter side: one that carries across a room, and the least that does. */
const ROW = { ample: 1 / 28, least: 1 / 40 };
const LEAST_ROW_PX = 22;

/**
 * The grid in which `count` tiles are largest, and the size of a rem there, in pixels.
 * @param {number} count @param {number} width @param {number} height
 */
export function bestGrid(count, width, height) {
  let best = { across: 1, down: 1, rem: 0 };
  for (let across = 1; across <= count; across++) {
    const down = Math.ceil(count / across);
    const rem = Math.min(width / across / TILE.width, height / down / TILE.height);
    if (rem > best.rem) best = { across, down, rem };
  }
  return { ...best, rem: Math.min(best.rem, height / FEWEST_LINES) };
}

/**
 * How many of a board's rows to draw. Pegs shrink to keep played rows in view, but not to show empty ones.
 * @param {number} room the pixels that they share with the code's row @param {number} used @param {number} rows
 */
export function rowsToShow(room, used, rows) {
  /** @param {number} part */
  const fitting = (part) => Math.floor(room / Math.max(part * Math.min(innerWidth, innerHeight), LEAST_ROW_PX)) - 1;
  const wanted = Math.max(fitting(ROW.ample), Math.min(used, fitting(ROW.least)), 1);
  return Math.min(wanted, rows);
}
