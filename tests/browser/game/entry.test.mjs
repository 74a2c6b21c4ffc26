/** The JavaScript entry ends each script where Python's did. entry_vectors.py says what a script holds. */

import assert from "node:assert/strict";

import * as edits from "../../../client/logik_web/static/game/entry/edits.js";
import { step } from "../../../client/logik_web/static/game/entry/keys.js";
import { cycle } from "../../../client/logik_web/static/game/entry/notes.js";
import { begin } from "../../../client/logik_web/static/game/entry/state.js";
import * as turns from "../../../client/logik_web/static/game/entry/turns.js";
import { holdsRow } from "../../../client/logik_web/static/game/entry/typed-pegs.js";
import { each, vectors } from "./vectors.mjs";

const rulesOf = (variant) => vectors.tables.variants[variant].rules;

const ACTS = {
  ...edits,
  ...turns,
  step,
  cycle: (entry, peg, slot) => edits.withNotes(entry, cycle(entry.notes, peg, slot)),
  send: (entry) => turns.send(entry, turns.dueRow(entry)),
  warn: (entry) => turns.warn(entry, turns.dueRow(entry), "No."),
  reload: (entry, place) => turns.resume(begin(entry.rules, place), turns.keptOf(entry)),
};

each("entries", ([variant, place, script, expected]) => {
  const acts = script.flatMap((act) => (typeof act === "string" ? [...act].map((key) => ["step", key]) : [act]));
  let entry = begin(rulesOf(variant), place);
  for (const [name, ...rest] of acts) entry = ACTS[name](entry, ...rest);
  assert.deepEqual({ ...entry, rules: null }, expected);
});

each("places", ([index, changes, due, place]) => {
  assert.deepEqual(turns.placeIn({ ...vectors.states[index], ...changes }, due), place);
});

each("rowsInChat", ([variant, text, holds]) => assert.equal(holdsRow(rulesOf(variant), text), holds));
