/** Python's answers, and a way to make a test of each section of them. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { useTables } from "../../../client/logik_web/static/game/tables.js";

export const vectors = JSON.parse(readFileSync(new URL("vectors.json", import.meta.url), "utf8"));
useTables(vectors.tables);

export function each(section, check) {
  test(section, () => {
    assert.ok(vectors[section].length > 0);
    for (const [index, vector] of vectors[section].entries()) {
      try {
        if (vector) check(vector, index);
      } catch (error) {
        error.message = `Case ${index}: ${error.message}`;
        throw error;
      }
    }
  });
}
