/** The order of an open inbox. Nothing in it moves, so a click cannot land on the answer to something else. */

/** @import {Lists} from "./inbox.js" */

/** @typedef {{kind: "challenges" | "rematches" | "due" | "missed", listing: Listing, gone: boolean}} Place */

const KINDS = /** @type {const} */ (["challenges", "rematches", "due", "missed"]);

/** @param {Place} one @param {Place} other */
const isSame = (one, other) => one.kind === other.kind && one.listing.match === other.listing.match;

/**
 * What is new comes last, and what has gone keeps its place while anything follows it.
 * @param {Place[]} before @param {Lists} lists
 */
export function keepPlaces(before, lists) {
  const waiting = KINDS.flatMap((kind) => lists[kind].map((listing) => ({ kind, listing, gone: false })));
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
