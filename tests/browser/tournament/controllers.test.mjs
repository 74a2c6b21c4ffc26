import assert from "node:assert/strict";
import test from "node:test";

import "../stand-ins.mjs";
import { TournamentLists } from "../../../client/logik_web/static/tournament/lists.js";
import { Organiser } from "../../../client/logik_web/static/tournament/organiser.js";

const ADA = { id: "ada", tag: "k3v7", name: "Ada", bot: false };
const EASY = { id: "easy", tag: "EASY", name: "Easy bot", bot: true };

/** It notes what it is asked. */
function tournament(state, about) {
  const asked = [];
  const usual = { status: "open", round: 0, version: 1, next_round_in: null, standings: [], pairings: [] };
  return {
    id: "cup",
    asked,
    state: { ...usual, ...state, about: { format: "swiss", rounds: 3, entrants: 2, ...about } },
    ask: async (...request) => asked.push(request),
    async standings() {
      asked.push("all games");
      return [{ player: ADA, games: [{ round: 1, seat: 0, match: null, opponent: null, points: 1 }] }];
    },
  };
}

const organiser = (state, about) => new Organiser(tournament(state, about));

test("a tournament needs two players to start", () => {
  assert.deepEqual([1, 2].map((entrants) => organiser({}, { entrants }).mayStart), [false, true]);
});

test("a later round can be started only in a pause that has a pairing", () => {
  const states = [{}, { next_round_in: 5, waiting: true }, { next_round_in: 5 }];
  assert.deepEqual(states.map((state) => organiser({ status: "live", round: 1, ...state }).mayStart), [false, false, true]);
});

test("a round robin that has begun takes no bot", () => {
  assert.equal(organiser({ status: "live", round: 1 }, { format: "round_robin" }).takesBots, false);
});

test("a removed player whom the standings leave out is remembered through a reload", async () => {
  await organiser().remove(ADA);
  assert.deepEqual(organiser().removedUnseen, [ADA]);
});

test("a player who is let back is no longer remembered", async () => {
  await organiser().remove(ADA);
  await organiser().readmit(ADA);
  assert.deepEqual(organiser().removedUnseen, []);
});

test("a bot that is let back is entered again", async () => {
  const own = organiser();
  await own.readmit(EASY);
  assert.deepEqual(own.tournament.asked, [["join_tournament", { bot: "3" }]]);
});

test("the current round needs nobody's games", async () => {
  const cup = tournament({ status: "live", round: 2 });
  await new TournamentLists(cup).load();
  assert.deepEqual(cup.asked, []);
});

test("an earlier round and the cross table share one reading of the games", async () => {
  const cup = tournament({ status: "over", round: 2 });
  const lists = new TournamentLists(cup);
  await Promise.all([lists.load(), lists.turnToRound(1)]);
  assert.deepEqual(cup.asked, ["all games"]);
});

test("a new version has the games read again", async () => {
  const cup = tournament({ status: "over", round: 2 });
  const lists = new TournamentLists(cup);
  await lists.load();
  cup.state.version += 1;
  await lists.load();
  assert.deepEqual(cup.asked, ["all games", "all games"]);
});

test("whoever turns forward to the current round is taken along to the next", async () => {
  const cup = tournament({ status: "live", round: 2 });
  const lists = new TournamentLists(cup);
  await lists.turnToRound(1);
  await lists.turnToRound(2);
  cup.state.round = 3;
  await lists.load();
  assert.equal(lists.pairings.shown.round, 3);
});
