/** Pegs and hints. Each peg has its marker, and the two hints differ in shape, so nothing depends on hue. */

import { colourMarker, colourName } from "../game/pegs.js";
import { tables } from "../game/tables.js";
import { _, translate } from "../game/translation.js";
import { hintInWords } from "../game/wording.js";
import { make } from "./dom.js";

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

/** @param {{black: number, white: number} | undefined} hint @param {number} size */
export function hints(hint, size) {
  const { black, white } = hint ?? { black: 0, white: 0 };
  const kinds = Array(size).fill("none");
  kinds.fill("exact", 0, black);
  kinds.fill("near", black, black + white);
  const label = hint && hintInWords(hint);
  const attributes = {
    class: "hints",
    role: hint && "img",
    "aria-label": label,
    title: label,
    "--across": Math.ceil(size / 2),
  };
  return make(
    "span",
    attributes,
    kinds.map((kind) => make("span", `hint ${kind}`)),
  );
}

/** What the two hints mean. */
export const legend = () =>
  make(
    "div",
    "legend",
    make("p", "", make("span", "hints", make("span", "hint exact")), translate(tables.rulebook.blackLegend)),
    make("p", "", make("span", "hints", make("span", "hint near")), translate(tables.rulebook.whiteLegend)),
  );
