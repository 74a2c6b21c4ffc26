/** What this browser is called in a player's list of devices. It is the same in every language. */

/** The first that fits counts, since each also claims to be those after it. */
const BROWSERS = {
  Edge: /Edg\w*\//,
  Opera: /OPR\//,
  Samsung: /SamsungBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  Mac: /Mac/,
  Linux: /Linux/,
};

/** @param {Record<string, RegExp>} patterns */
const named = (patterns) => Object.keys(patterns).find((name) => patterns[name].test(navigator.userAgent)) ?? [];

export const deviceLabel = () => [BROWSERS, SYSTEMS].flatMap(named).join(", ");
