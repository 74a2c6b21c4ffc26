import assert from "node:assert/strict";
import test from "node:test";

import "../stand-ins.mjs";
import { PagedList, pageOf } from "../../../client/logik_web/static/ui/paging.js";

const listOf = (all) => new PagedList("letters", async (page) => pageOf(all, page, 2));

test("the last page has no more", async () => {
  const list = listOf([..."abcd"]);
  await list.turnTo(2);
  assert.deepEqual(list.shown, { entries: ["c", "d"], more: false, page: 2 });
});

test("a screen that is shown again returns to its page", async () => {
  await listOf([..."abc"]).turnTo(2);
  assert.equal(listOf([..."abc"]).page, 2);
});

test("a page that has emptied falls back to the last that has entries", async () => {
  const list = listOf([..."abc"]);
  await list.turnTo(4);
  assert.deepEqual(list.shown, { entries: ["c"], more: false, page: 2 });
});

test("an answer that was overtaken is not shown", async () => {
  const answers = [];
  const list = new PagedList("slow", (page) => new Promise((resolve) => answers.push(() => resolve(pageOf("abcd", page, 2)))));
  const loads = [list.load(), list.turnTo(2)];
  for (const answer of answers.reverse()) answer();
  await Promise.all(loads);
  assert.equal(list.shown.page, 2);
});
