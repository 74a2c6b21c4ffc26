import assert from "node:assert/strict";
import test from "node:test";

import { filtersHere, historyPath, problemWithDays, requestFields } from "../../../client/logik_web/static/results/filters.js";

test("an address has only the filters that are set", () => {
  assert.equal(historyPath("", { opponent: "k3v7", from: "", to: "" }), "./?opponent=k3v7#history");
});

test("the filters come back from their address", () => {
  const filters = { opponent: "k3v7", from: "2026-03-01", to: "2026-03-31" };
  globalThis.location = new URL(historyPath("everyone", filters), "http://club.example/");
  assert.deepEqual(filtersHere(), filters);
});

test("the 30th of February is not a day", () => {
  assert.match(problemWithDays({ from: "2026-02-30", to: "" }), /is not a day/);
});

test("the first day cannot follow the last", () => {
  assert.match(problemWithDays({ from: "2026-03-02", to: "2026-03-01" }), /after the last/);
});

test("the day on which the clocks go forward has 23 hours", () => {
  process.env.TZ = "Europe/Sofia";
  const { since, until } = requestFields({ opponent: "", from: "2026-03-29", to: "2026-03-29" });
  assert.equal(until - since, 23 * 3600);
});
