/** Lengths of time are written in the page's language, and read in it and in English. */

import assert from "node:assert/strict";
import test from "node:test";

import { useCatalogue } from "../../../client/logik_web/static/game/translation.js";
import { readBank } from "../../../client/logik_web/static/game/typed-time.js";
import { duration, writeBank } from "../../../client/logik_web/static/game/wording.js";

const ENGLISH = ["2h+30s", "2 hours + 30 secs", "120mins+0.5m", "2hrs|30", " 120 + 30 "];
const CASES = {
  en: { typed: [], days: "2 days", written: "2d 3h", halfMinute: "0.5+0" },
  fr: { typed: ["2 heures + 30 secondes", "120 min + 0,5 minute"], days: "2j", written: "2 j 3 h", halfMinute: "0,5+0" },
  bg: { typed: ["2 часа + 30 сек.", "2Ч+30С", "120 минути+30"], days: "2 дни", written: "2 д 3 ч", halfMinute: "0,5+0" },
};

for (const [locale, { typed, days, written, halfMinute }] of Object.entries(CASES)) {
  test(locale, () => {
    useCatalogue({ locale, messages: {} });
    for (const each of [...ENGLISH, ...typed]) assert.deepEqual(readBank(each), { bank: 7200, increment: 30 }, each);
    assert.deepEqual(readBank(days), { bank: 172800, increment: 0 });
    assert.deepEqual(readBank(halfMinute), { bank: 30, increment: 0 });
    for (const each of ["", "3+", "3 months", "3+2x", "три"]) assert.equal(readBank(each), null, each);
    assert.equal(duration(183600).replace(/\s/g, " "), written);
    assert.equal(writeBank(30, 0), halfMinute);
  });
}
