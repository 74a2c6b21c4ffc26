import assert from "node:assert/strict";
import test from "node:test";

import { settled } from "../stand-ins.mjs";
import { MatchStarts } from "../../../client/logik_web/static/inbox/match-starts.js";

const ADA = { tag: "ada" };
const QUICK = { mode: "duel", clock: 60, bank: null, increment: null };
const SLOW = { ...QUICK, clock: 86400 };
const RUNNING = { seat: 0, prompt: {}, settings: QUICK, players: [ADA, { tag: "bo" }] };
const PASTIME = { ...RUNNING, settings: { ...QUICK, clock: null }, players: [ADA, { tag: "EASY" }] };

let matches = 0;
const listing = (fields) => ({ match: `match ${matches++}`, settings: QUICK, round: 1, turn: 0, ...fields });

/** A tab of Ada's, which shows that state of another match, or else the lobby. */
class Tab {
  at = "";
  #hear;
  #readInbox;
  #inbox = { lists: null, listen: (listener) => (this.#readInbox = listener) };
  #unfinished = [];

  constructor(shown) {
    this.shown = shown;
    this.at = shown ? "another" : "";
    const client = {
      player: ADA,
      listen: (listener) => (this.#hear = listener),
      request: async () => ({ matches: this.#unfinished, more: false }),
    };
    this.starts = new MatchStarts(client, this.#inbox, this);
  }

  match = () => this.at;
  state = () => this.shown;
  isLastUsed = () => true;
  redraw() {}

  takeTo(match) {
    this.at = match;
    this.shown = undefined;
    this.starts.noteVisit();
  }

  hears(heard) {
    this.#hear(heard);
    return settled();
  }

  hearsOfStart(begun) {
    this.#unfinished.push(begun);
    return this.hears({ type: "started", match: begun.match });
  }

  findsDue(due) {
    this.#unfinished.push(due);
    this.#inbox.lists = { due: [due] };
    this.#readInbox();
    return settled();
  }
}

const FOUND_DUE = [
  ["a quick match that waits for a code", {}, true],
  ["an alternating match that waits for its first guess", { settings: { ...QUICK, mode: "alternating" }, turn: 1 }, true],
  ["a tournament's match at any turn", { tournament: "t", turn: 4 }, true],
  ["a match that is being played on another device", { turn: 4 }, false],
  ["a match by correspondence", { settings: SLOW }, false],
];
for (const [name, fields, goes] of FOUND_DUE) {
  test(`a tab ${goes ? "goes" : "does not go"} to ${name}`, async () => {
    const [tab, due] = [new Tab(), listing(fields)];
    await tab.findsDue(due);
    assert.equal(tab.at, goes ? due.match : "");
  });
}

test("no tab goes to a match that this browser has opened", async () => {
  const [first, second, due] = [new Tab(), new Tab(), listing()];
  await first.findsDue(due);
  await second.findsDue(due);
  assert.equal(second.at, "");
});

test("of two matches that begin at once, the second waits", async () => {
  const [tab, first, second] = [new Tab(), listing(), listing()];
  await Promise.all([tab.hearsOfStart(first), tab.hearsOfStart(second)]);
  assert.deepEqual([tab.at, [...tab.starts.waiting.keys()]], [first.match, [second.match]]);
});

test("an untimed game with a bot gives way only to a short clock", async () => {
  const [tab, quick] = [new Tab(PASTIME), listing()];
  await tab.hearsOfStart(listing({ settings: SLOW }));
  assert.equal(tab.at, "another");
  await tab.hearsOfStart(quick);
  assert.equal(tab.at, quick.match);
});

test("a quick match that had to wait is gone to when the one on screen ends", async () => {
  const [tab, quick] = [new Tab(RUNNING), listing()];
  await tab.hearsOfStart(quick);
  assert.equal(tab.at, "another");
  tab.shown = { ...RUNNING, prompt: null };
  await tab.hears({ type: "ended" });
  assert.equal(tab.at, quick.match);
});
