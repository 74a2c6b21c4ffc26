/** Imports between the browser client's folders go down, those of types too. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

const STATIC = fileURLToPath(new URL("../../client/logik_web/static", import.meta.url));
/** From the top. Those on one line know nothing of each other. */
const LAYERS = [
  ["main.js"],
  ["boot.js", "every-screen.js", "match-page.js", "service-worker.js"],
  ["header", "inbox", "learn", "lobby", "results", "tournament", "tv"],
  ["match"],
  ["account", "standings"],
  ["ui"],
  ["net"],
  ["game"],
];

const folderOf = (path) => path.split(sep)[0];
const layerOf = (path) => LAYERS.findIndex((layer) => layer.includes(folderOf(path)));

test("imports go down", () => {
  const modules = readdirSync(STATIC, { recursive: true }).filter((path) => path.endsWith(".js"));
  assert.ok(modules.includes("main.js"));
  for (const module of modules) {
    assert.ok(layerOf(module) >= 0, `${module} is in no layer.`);
    for (const [, relative] of readFileSync(join(STATIC, module), "utf8").matchAll(/"(\.[^"]*\.js)"/g)) {
      const imported = join(dirname(module), relative);
      const goesDown = folderOf(imported) === folderOf(module) || layerOf(imported) > layerOf(module);
      assert.ok(goesDown, `${module} imports ${imported}.`);
    }
  }
});
