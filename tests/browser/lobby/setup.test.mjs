import assert from "node:assert/strict";
import test from "node:test";

import "../stand-ins.mjs";
import { MatchSetup, TournamentSetup } from "../../../client/logik_web/static/lobby/setup.js";

function choosing(setup, choices) {
  for (const [name, value] of Object.entries(choices)) setup.choose(name, value);
  return setup;
}

const match = (choices) => choosing(new MatchSetup(), choices);
const tournament = (choices) => choosing(new TournamentSetup(), choices);
const DAYS = "86400";

test("a new form asks for a duel at three minutes a move", () => {
  const untimed = { bank: null, increment: null };
  const game = { variant: "logik", mode: "duel", rows: 10, rounds: null, scoring: null };
  assert.deepEqual(match({}).request().settings, { ...game, ...untimed, clock: 180 });
});

test("a variant brings its own number of rows", () => {
  assert.equal(match({ rows: "4", variant: "logik" }).request().settings.rows, 10);
});

test("a bot starts with no clock", () => {
  assert.equal(match({ opponent: "bot" }).request().settings.clock, null);
});

test("a level that was saved as a word is that level's number", () => {
  window.sessionStorage.getItem = (key) => (key.endsWith("setup") ? '{"opponent": "bot", "level": "easy"}' : null);
  assert.equal(new MatchSetup().request().bot, "3");
});

test("a look at a bot leaves a friend's clock as it was", () => {
  const setup = match({ opponent: "friend", unit: DAYS, time: "3" });
  choosing(choosing(setup, { opponent: "bot" }), { opponent: "friend" });
  assert.equal(setup.request().settings.clock, 3 * DAYS);
});

test("the queue takes nothing that was chosen for a friend, even after a reload", () => {
  match({ opponent: "friend", rows: "4", unit: DAYS });
  const { rows, clock } = match({ opponent: "anyone" }).request().settings;
  assert.deepEqual({ rows, clock }, { rows: 10, clock: 180 });
});

test("a look at the queue leaves a friend's game as it was", () => {
  const setup = choosing(match({ opponent: "friend", rows: "4" }), { opponent: "anyone" });
  assert.equal(choosing(setup, { opponent: "friend" }).request().settings.rows, 4);
});

test("a game that is chosen for the queue stays for the next opponent", () => {
  const setup = choosing(match({ opponent: "friend", rows: "4" }), { opponent: "anyone", rows: "6" });
  assert.equal(choosing(setup, { opponent: "friend" }).request().settings.rows, 6);
});

test("a friend gets no coach that was chosen for a bot", () => {
  assert.equal(choosing(match({ opponent: "bot", coach: "on" }), { opponent: "friend" }).request().coach, false);
});

test("solo ignores the rounds of a mode that it does not show", () => {
  const { mode, rounds } = match({ opponent: "solo", mode: "alternating", rounds: "3" }).request().settings;
  assert.deepEqual({ mode, rounds }, { mode: "solo", rounds: null });
});

test("a bank replaces the clock", () => {
  const { clock, bank, increment } = match({ unit: "bank", bank: "5+3" }).request().settings;
  assert.deepEqual({ clock, bank, increment }, { clock: null, bank: 300, increment: 3 });
});

for (const [choices, sentence] of [
  [{ rows: "2.5" }, /1 to 30 rows/],
  [{ time: "" }, /between 1 second and 14 days a move/],
  [{ time: "1e30" }, /between 1 second and 14 days a move/],
  [{ mode: "alternating", rounds: "3" }, /an even number/],
  [{ unit: "bank", bank: "3+" }, /like 3\+2/],
  [{ opponent: "challenge", player: " " }, /Give a player's name/],
]) {
  test(`${JSON.stringify(choices)} is refused`, () => assert.throws(() => match(choices).request(), sentence));
}

test("a key lasts until a choice changes", () => {
  const setup = match({});
  const { key } = setup;
  setup.request();
  assert.equal(setup.key, key);
  assert.notEqual(choosing(setup, { rows: "9" }).key, key);
});

test("a Swiss with no length leaves it to the server", () => {
  assert.equal(tournament({}).request().rounds, null);
});

test("a round robin ignores a length that was typed for a Swiss", () => {
  assert.equal(tournament({ length: "99", format: "round_robin" }).request().rounds, null);
});

test("a tournament with no name is a club night", () => {
  assert.equal(tournament({ name: " " }).request().name, "Club night");
});
