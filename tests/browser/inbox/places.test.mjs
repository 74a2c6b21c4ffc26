import assert from "node:assert/strict";
import test from "node:test";
import { keepPlaces, runsOf } from "../../../client/logik_web/static/inbox/places.js";

const waits = (kind, ids) => [...ids].map((match) => ({ kind, listing: { match } }));
const lists = (challenges, due = "") => [...waits("challenges", challenges), ...waits("due", due)];
const written = (places) => places.map(({ listing, gone }) => (gone ? "-" : listing.match)).join("");
const after = (...looks) => looks.reduce(keepPlaces, []);

test("what is new comes last, wherever the server lists it", () => {
  assert.equal(written(after(lists("a", "x"), lists("ba", "x"))), "axb");
});

test("what has gone keeps its place while something follows it", () => {
  assert.equal(written(after(lists("abc"), lists("b"))), "-b");
});

test("an accepted challenge gets a new place as a move that is due", () => {
  assert.equal(written(after(lists("ab"), lists("b", "a"))), "-ba");
});

test("only neighbours share a heading", () => {
  assert.deepEqual(runsOf(after(lists("ab", "x"), lists("cab", "x"))).map(written), ["ab", "x", "c"]);
});
