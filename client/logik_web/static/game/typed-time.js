/** Lengths of time as people type them, with units in English or in the page's language. */

import { language } from "./translation.js";
import { UNITS } from "./wording.js";

const LENGTH = String.raw`(\d+\.?\d*|\.\d+) *(?:(\p{L}+)\.?)?`;
const BANK = new RegExp(`^${LENGTH}(?: *[+|] *${LENGTH})?$`, "u");
const SECONDS = { day: UNITS.d, hour: UNITS.h, minute: UNITS.m, second: UNITS.s };

/**
 * `3+2` is minutes and then seconds, unless they have units of their own. It is null if it cannot be read.
 * @param {string} typed
 */
export function readBank(typed) {
  const found = BANK.exec(typed.normalize("NFKC").trim().toLowerCase().replaceAll(",", "."));
  if (!found) return null;
  const [, length, unit = "m", gain = "0", gainUnit = "s"] = found;
  const bank = Math.round(Number(length) * secondsIn(unit));
  const increment = Math.round(Number(gain) * secondsIn(gainUnit));
  return Number.isNaN(bank + increment) ? null : { bank, increment };
}

/** A unit may be cut short anywhere. It is NaN for any other word. @param {string} word */
function secondsIn(word) {
  const named = Object.entries(SECONDS).find(([unit]) => spellings(unit).some((each) => each.startsWith(word)));
  return named?.[1] ?? Number.NaN;
}

/** @param {string} unit */
function spellings(unit) {
  /** @param {string} locale @param {"long" | "short"} unitDisplay @param {number} count */
  function spelling(locale, unitDisplay, count) {
    const parts = new Intl.NumberFormat(locale, { style: "unit", unit, unitDisplay }).formatToParts(count);
    return parts.find(({ type }) => type === "unit")?.value.toLowerCase() ?? "";
  }
  const own = [1, 2, 5].flatMap((count) => [spelling(language(), "long", count), spelling(language(), "short", count)]);
  return [...own, spelling("en", "long", 2), `${spelling("en", "short", 1)}s`];
}
