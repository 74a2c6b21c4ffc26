/** The order of an open inbox. Nothing in it moves, so a click cannot land on the answer to something else. */

/** @import {Wait} from "./inbox.js" */

/** @typedef {Wait & {gone: boolean}} Place */

/** @param {Place} one @param {Place} other */
const isSame = (one, other) => one.kind === other.kind && one.listing.match === other.listing.match;

/**
 * What is new comes last, and what has gone keeps its place while anything follows it.
 * @param {Place[]} before @param {Wait[]} waits
 */
export function keepPlaces(before, waits) {
  const waiting = waits.map((wait) => ({ ...wait, gone: false }));
  const kept = before.map((place) => waiting.find((each) => isSame(each, place)) ?? { ...place, gone: true });
  const places = [...kept, ...waiting.filter((each) => !kept.includes(each))];
  while (places.at(-1)?.gone) places.pop();
  return places;
}

/** Neighbours of one kind share a heading. @param {Place[]} places */
export function runsOf(places) {
  /** @type {Place[][]} */
  const runs = [];
  for (const [index, place] of places.entries()) {
    if (place.kind !== places[index - 1]?.kind) runs.push([]);
    runs[runs.length - 1].push(place);
  }
  return runs;
}
