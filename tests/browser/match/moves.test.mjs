/** A player's moves, against a match whose answers the test gives by hand. */

import assert from "node:assert/strict";
import test from "node:test";
import { setImmediate as settled } from "node:timers/promises";

import { step } from "../../../client/logik_web/static/game/entry/keys.js";
import { Moves } from "../../../client/logik_web/static/match/moves/moves.js";
import { Replay } from "../../../client/logik_web/static/match/replay.js";
import { vectors } from "../game/vectors.mjs";

const { rules } = vectors.tables.variants["codebreaker-easy"];

/** A solo game in its first turn. `sent` has each guess on its way, with the means to answer it. */
function solo(kept) {
  const own = { round: 1, breaker: 0, rows: [], pending: null };
  const state = { rules, seat: 0, settings: { mode: "solo" }, boards: [own], prompt: { round: 1, turn: 1 } };
  const sent = [];
  const match = {
    state,
    due: state.prompt,
    play: ({ turn }, pegs) => new Promise((accept, refuse) => sent.push({ turn, pegs, accept, refuse })),
  };
  const keeper = { load: () => kept, save: (latest) => Object.assign(keeper, { latest }) };
  const moves = new Moves(match, keeper, () => {});
  function type(keys) {
    for (const key of keys) moves.apply(step, key === "\n" ? "Enter" : key);
  }
  function reveal(guess) {
    own.rows.push({ guess });
    state.prompt = { round: 1, turn: own.rows.length + 1 };
    match.due = state.prompt;
    moves.follow();
  }
  return { moves, keeper, type, reveal, sent, turnsSent: () => sent.map(({ turn, pegs }) => `${turn}:${pegs.join("")}`) };
}

test("each row is sent once, when its turn comes", () => {
  const { moves, type, reveal, turnsSent } = solo();
  type("123\n234\n");
  moves.follow();
  assert.deepEqual(turnsSent(), ["1:012"]);
  reveal([0, 1, 2]);
  assert.deepEqual(turnsSent(), ["1:012", "2:123"]);
});

test("a refused row waits with the reason, and so do those behind it", async () => {
  const { moves, type, sent, turnsSent } = solo();
  type("123\n234\n");
  sent[0].refuse(Object.assign(new Error("Not now."), { code: "unavailable" }));
  await settled();
  assert.deepEqual(
    moves.entry.waiting.map(({ warning }) => warning),
    ["Not now.", ""],
  );
  moves.apply(step, "F8");
  assert.deepEqual(turnsSent(), ["1:012", "1:012"]);
});

test("a row whose turn was played on another device is not sent in a later one", () => {
  const { moves, type, reveal, turnsSent } = solo();
  type("123\n");
  reveal([4, 3, 2]);
  assert.deepEqual(turnsSent(), ["1:012"]);
  assert.match(moves.entry.problem, /played elsewhere/);
});

test("what was kept comes back, and sends nothing by itself", () => {
  const first = solo();
  first.type("/out 4\n123\n23");
  const { moves, turnsSent } = solo(JSON.parse(JSON.stringify(first.keeper.latest)));
  moves.follow();
  assert.deepEqual([moves.entry.slots, moves.entry.notes[2].out, turnsSent()], [[1, 2, null], [3], []]);
});

test("a tab that only follows the match saves nothing", () => {
  const { keeper, reveal } = solo();
  reveal([0, 1, 2]);
  assert.equal(keeper.latest, undefined);
});

test("a replay stops at either end", () => {
  const replay = new Replay({ state: vectors.states.find(({ result }) => result) }, () => undefined);
  const turns = ["ArrowRight", "ArrowLeft", "Home", "ArrowLeft", "End"].map((key) => {
    replay.press(key);
    return replay.position.turn;
  });
  assert.deepEqual(turns, [2, 1, 0, 0, 2]);
});
