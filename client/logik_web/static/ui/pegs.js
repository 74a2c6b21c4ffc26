/** Pegs and hints. Each peg has its marker, and the two hints differ in shape, so nothing depends on hue. */

import { colourMarker, colourName, score } from "../game/pegs.js";
import { tables } from "../game/tables.js";
import { _, translate } from "../game/translation.js";
import { hintInWords } from "../game/wording.js";
import { labelled, make } from "./dom.js";

/** `undefined` is a covered peg. @param {Peg | undefined} colour */
export function peg(colour) {
  if (colour === undefined) return make("span", "peg covered", "?");
  if (colour === null) return make("span", "peg empty");
  return make("span", { class: "peg", "data-colour": colour, translate: "no" }, colourMarker(colour));
}

/**
 * A slot with nothing chosen for it. It is ringed with a colour that the notes call certain.
 * @param {number | null} sure
 */
export const hole = (sure = null) => make("span", { class: "peg hole", "data-colour": sure });

/** @param {number} size */
export const holes = (size) => make("span", "pegs", Array(size).fill(hole()));

/** A row, which a screen reader takes in as one. @param {(Peg | undefined)[]} row */
export function pegs(row) {
  const label = row.includes(undefined) ? _("covered") : row.map((each) => colourName(each ?? null)).join(", ");
  return make("span", { class: "pegs", role: "img", "aria-label": label }, row.map(peg));
}

/** @param {{black: number, white: number}} hint @param {number} size */
export function hints({ black, white }, size) {
  const kinds = Array(size).fill("");
  kinds.fill("exact", 0, black);
  kinds.fill("near", black, black + white);
  const marks = kinds.map((kind) => make("span", `hint ${kind}`));
  const label = labelled(hintInWords({ black, white }));
  return make("span", { class: "hints", role: "img", ...label, "--across": Math.ceil(size / 2) }, marks);
}

/** What the two hints mean. */
export const legend = () =>
  make(
    "div",
    "legend",
    make("p", "", make("span", "hints", make("span", "hint exact")), translate(tables.rulebook.blackLegend)),
    make("p", "", make("span", "hints", make("span", "hint near")), translate(tables.rulebook.whiteLegend)),
  );

const SAMPLE_CODE = [2, 0, 5, 1, 4];
/** Each agrees with the hints before it. */
const SAMPLE_GUESSES = [
  [0, 0, 1, 3, 3],
  [1, 0, 2, 2, 6],
  [2, 0, 4, 1, 5],
];

/** A picture of the game: a board that is one guess from its end. */
export function sampleBoard() {
  const { length } = SAMPLE_CODE;
  const rows = SAMPLE_GUESSES.map((guess) => make("div", "row", pegs(guess), hints(score(SAMPLE_CODE, guess), length)));
  const covered = make("div", "row secret", pegs(Array(length).fill(undefined)), hints({ black: 0, white: 0 }, length));
  const label = _("A board: a covered code, and three guesses with their hints.");
  return make("div", { class: "sample", role: "img", "aria-label": label }, covered, rows);
}
