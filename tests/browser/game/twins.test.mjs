/** The JavaScript gives the answers that Python wrote into vectors.json. vectors.py says what each case holds. */

import assert from "node:assert/strict";
import test from "node:test";

import { audit } from "../../../client/logik_web/static/game/audit.js";
import { commit } from "../../../client/logik_web/static/game/commitment.js";
import * as concepts from "../../../client/logik_web/static/game/concepts.js";
import { briefCause, briefVerdict, endingInWords } from "../../../client/logik_web/static/game/endings.js";
import { forfeit, judge } from "../../../client/logik_web/static/game/judge.js";
import { explain, tip } from "../../../client/logik_web/static/game/lesson.js";
import { objection, score } from "../../../client/logik_web/static/game/pegs.js";
import { dailyLines } from "../../../client/logik_web/static/game/sharing.js";
import { Impossible, read } from "../../../client/logik_web/static/game/validation.js";
import { betterInWords, percentages, remarkInWords } from "../../../client/logik_web/static/game/analysis-words.js";
import { fold, note, renew } from "../../../client/logik_web/static/game/view.js";
import { duration, writeBank } from "../../../client/logik_web/static/game/wording.js";
import { each, vectors } from "./vectors.mjs";

const { states } = vectors;

function altered(original, [key, ...rest], value) {
  const copy = Array.isArray(original) ? [...original] : { ...original };
  if (rest.length > 0) copy[key] = altered(original[key], rest, value);
  else if (value === "(twice)") copy.push(original[key]);
  else if (value !== "(missing)") copy[key] = value;
  else if (Array.isArray(copy)) copy.splice(key, 1);
  else delete copy[key];
  return copy;
}

function accepts(kind, fields, about) {
  try {
    read(kind, fields, about);
    return true;
  } catch (error) {
    if (error instanceof Impossible) return false;
    throw error;
  }
}

test("concepts", () => {
  for (const [name, members] of Object.entries(vectors.concepts)) assert.deepEqual(concepts[name], members);
});

each("serversBots", ([tag, expected]) => assert.equal(concepts.isServersBot({ tag }), expected));
each("sittings", ([terms, expected]) => assert.equal(concepts.isOneSitting(terms), expected));
each("durations", ([seconds, written]) => assert.equal(duration(seconds), written));
each("banks", ([bank, increment, written]) => assert.equal(writeBank(bank, increment), written));
each("dailyLines", ([state, lines]) => assert.deepEqual(dailyLines(state), lines));
each("commitments", ([salt, code, commitment]) => assert.equal(commit(salt, code), commitment));
each("percentages", ([chances, shown]) => assert.deepEqual(percentages(chances), shown));
each("remarks", ([remark, names, withRound, words]) => assert.equal(remarkInWords(remark, names, withRound), words));
each("betters", ([row, words]) => assert.equal(betterInWords(row, "123").join(""), words));
each("hints", ([code, guess, hint]) => assert.deepEqual(score(code, guess), hint));
each("explanations", ([black, white, sentences]) => assert.deepEqual(explain({ black, white }, 4), sentences));
each("tips", ([mode, turn, words]) => assert.equal(tip(mode, turn), words));

each("endings", ([index, changes, names, sides]) => {
  const { result } = changes;
  for (const [seat, ...words] of sides) {
    const ending = endingInWords({ ...states[index], ...changes, seat }, result, names);
    assert.deepEqual([ending, briefVerdict(result, seat, names), briefCause(result, names)], words);
  }
});

each("objections", ([rules, row, turns]) => {
  for (const [turn, sentence] of turns) assert.equal(objection(rules, row, turn), sentence);
});

each("judgements", ([terms, boards, judged, seats, forfeited]) => {
  const verdict = (result) => result && { outcome: result.outcome, winner: result.winner, reason: result.reason };
  assert.deepEqual(judge(terms, boards), verdict(judged));
  assert.deepEqual(forfeit(terms, boards, seats, "timeout"), verdict(forfeited));
});

each("steps", ([message, faults], index) => {
  const before = states[index - 1];
  const after = "seq" in message ? fold(before, message) : note(before, message);
  assert.deepEqual(after, states[index]);
  assert.deepEqual([...audit(before, after)], faults);
});

each("chats", ([heard, fresh, renewed, noted]) => {
  const line = ([id, text]) => ({ player: { id }, seat: null, text });
  const state = (lines) => ({ ...states[0], chat: (lines.match(/\S+/g) ?? []).map(line) });
  const written = ({ chat }) => chat.map(({ player, text }) => player.id + text).join(" ");
  assert.equal(written(renew(state(heard), state(fresh))), renewed);
  assert.equal(written(note(state(heard), { type: "chat", ...line("3z") })), noted);
});

each("audits", ([before, beforeAltered, after, afterAltered, faults]) => {
  const state = (index, alteration) => (alteration ? altered(states[index], ...alteration) : (states[index] ?? null));
  assert.deepEqual([...audit(state(before, beforeAltered), state(after, afterAltered))], faults);
});

each("validations", ([request, message, about, paths]) => {
  const kind = request ? vectors.tables.replyKinds[request] : vectors.tables.pushKinds[message.type];
  assert.deepEqual(read(kind, message, states[about]), message);
  for (const [path, odds, verdicts] of paths) {
    const values = [...vectors.oddValues[odds], "(missing)", "(twice)"].slice(0, verdicts.length);
    const ours = values.map((value) => Number(accepts(kind, altered(message, path, value), states[about])));
    assert.deepEqual({ kind, path, verdicts: ours.join("") }, { kind, path, verdicts });
  }
});
