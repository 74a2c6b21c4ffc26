import assert from "node:assert/strict";
import test from "node:test";

import "../stand-ins.mjs";
import { Wall } from "../../../client/logik_web/static/tv/wall.js";

const SILENT_SERVER = { listen() {}, request: () => new Promise(() => {}) };

/** Each letter is a match. One in capitals has stalled, and one in `unplayed` has been left for an hour. */
function playing(letters, unplayed = "") {
  const idle = (letter) => (unplayed.includes(letter) ? 3600 : letter === letter.toUpperCase() ? 200 : 0);
  return [...letters].map((letter) => ({ match: letter.toLowerCase(), idle: idle(letter) }));
}

function after(...lists) {
  const wall = new Wall(SILENT_SERVER, new AbortController().signal);
  for (const list of lists) wall.show(list);
  return wall.places.map((tile) => tile?.id ?? "-").join("");
}

test("a full wall keeps the matches that are being played", () => {
  assert.equal(after(playing("abcdef"), playing("gfedcba")), "abcdef");
});

test("a newcomer takes the place of a match that has stalled", () => {
  assert.equal(after(playing("abcdef"), playing("gabdefC")), "abgdef");
});

test("one stalled match does not take the place of another", () => {
  assert.equal(after(playing("abcdef"), playing("abdefGC")), "abcdef");
});

test("five keep their places", () => {
  assert.equal(after(playing("abcdef"), playing("abcdef", "b")), "a-cdef");
});

test("four close up", () => {
  assert.equal(after(playing("abcdef"), playing("abcdef", "be")), "acdf");
});
