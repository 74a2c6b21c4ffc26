import assert from "node:assert/strict";
import test from "node:test";

import { settled } from "../stand-ins.mjs";
import { Waiting } from "../../../client/logik_web/static/lobby/waiting.js";

/** A stay in the queue, whose server gives this answer. */
function stay(answer = async () => ({ busy: false })) {
  const news = new EventTarget();
  const asked = [];
  const ends = [];
  const client = {
    connected: true,
    listen: (listener, signal) => news.addEventListener("news", ({ detail }) => listener(detail), { signal }),
    async attempt(type, { key }) {
      if (!client.connected) throw new Error("There is no connection.");
      asked.push(key ? `${type} ${key}` : type);
      return answer();
    },
  };
  const waiting = new Waiting(client, { settings: {}, key: "k" });
  waiting.onend = (heard) => ends.push(heard?.type);
  const tell = (type, more) => news.dispatchEvent(new CustomEvent("news", { detail: { type, ...more } }));
  return { waiting, client, asked, ends, tell };
}

test("a new connection enters again with the same key", async () => {
  const { waiting, asked, tell } = stay();
  await waiting.enter();
  tell("connected", { welcome: {} });
  assert.deepEqual(asked, ["queue k", "queue k"]);
});

test("a page that wakes with the same connection keeps its place", async () => {
  const { waiting, asked, tell } = stay();
  await waiting.enter();
  tell("connected");
  assert.deepEqual(asked, ["queue k"]);
});

test("an outage is waited out", async () => {
  const { waiting, client, ends } = stay();
  client.connected = false;
  await waiting.enter();
  assert.deepEqual(ends, []);
});

test("a pairing leaves behind no entry that was on its way", async () => {
  const { waiting, asked, tell } = stay();
  await waiting.enter();
  tell("paired");
  assert.deepEqual(asked, ["queue k", "unqueue"]);
});

test("a refusal ends the stay", async () => {
  const { waiting, ends } = stay(() => Promise.reject(new Error("The server is too busy.")));
  await assert.rejects(waiting.enter(), /too busy/);
  assert.equal(ends.length, 1);
});

test("once it is cancelled, a new connection does not enter", async () => {
  const { waiting, asked, tell } = stay();
  waiting.cancel();
  tell("connected");
  await settled();
  assert.deepEqual(asked, ["unqueue"]);
});

test("an entry that another tab has taken over is not cancelled from this one", () => {
  const { waiting, asked, ends, tell } = stay();
  tell("unqueued");
  waiting.cancel();
  assert.deepEqual({ asked, ends }, { asked: [], ends: ["unqueued"] });
});
