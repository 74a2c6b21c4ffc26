/** How tiles share a wall. */

import { setAttributes } from "../ui/old-dom.js";

/** The room that a tile needs, in rem. */
const TILE = { width: 30, height: 27 };
/** Text grows no further than this many lines to the wall, which leaves the rest of a large tile to its pegs. */
const FEWEST_LINES = 36;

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

/** Gives the style sheet the best grid. @param {number} count of tiles @param {HTMLElement} wall */
export function useGrid(count, wall) {
  const grid = bestGrid(count, wall.clientWidth, wall.clientHeight);
  const { across, down, rem } = grid;
  setAttributes(document.documentElement, { "--tv-across": across, "--tv-down": down, "--tv-rem": `${rem}px` });
  return grid;
}
