/**
 * The page's language. `?lang=` sets it for one tab, as for a projector. Otherwise it is the one that was last chosen in
 * this browser, or else the first of the browser's own that there is a catalogue for. English needs none.
 */

import { tables } from "../game/tables.js";
import { useCatalogue } from "../game/translation.js";
import { fileUrl, root } from "./address.js";
import { browserStorage, tabStorage } from "./storage.js";
import { abortAfter } from "./timing.js";

/** @import {Catalogue} from "../game/translation.js" */

const ENGLISH = "en";
const PATIENCE_MS = 10_000;

/** @param {string} tag such as `fr`, `fr-CA` or `FR_fr` */
const codeOf = (tag) =>
  tag
    .trim()
    .toLowerCase()
    .split(/[-_.@]/)[0];

/** @param {string} code */
const isAvailable = (code) => Object.hasOwn(tables.languages, code);

/** If its catalogue cannot be fetched, the page is in English. The tables must be loaded. */
export async function usePreferredLanguage() {
  const asked = codeOf(new URLSearchParams(location.search).get("lang") ?? "");
  if (isAvailable(asked)) tabStorage.set("language", asked);
  const saved = [tabStorage.get("language", ""), browserStorage.get("language", "")];
  const code = [...saved, ...navigator.languages].map(codeOf).find(isAvailable) ?? ENGLISH;
  const messages = await messagesOf(code);
  useLanguage(messages ? code : ENGLISH, messages ?? {});
}

/** Says whether it could. If not, all stays as it was. @param {string} code @param {AbortSignal} signal gives up */
export async function switchLanguage(code, signal) {
  const messages = await messagesOf(code);
  if (!messages || signal.aborted) return false;
  browserStorage.set("language", code);
  tabStorage.set("language", "");
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
  useLanguage(code, messages);
  return true;
}

/**
 * The second try is for a request that was lost, and for a tab that has outlived its release. Messages go by their
 * English, so another release's catalogue serves.
 * @param {string} code
 */
async function messagesOf(code) {
  if (code === ENGLISH) return {};
  const path = `catalogues/${code}.json`;
  return (await messagesAt(fileUrl(path))) ?? messagesAt(new URL(`static/${path}`, root));
}

/** @param {string | URL} url @returns {Promise<Catalogue["messages"] | null>} */
async function messagesAt(url) {
  try {
    const response = await fetch(url, { signal: abortAfter(PATIENCE_MS) });
    return (await response.json()).messages ?? null;
  } catch {
    return null;
  }
}

/** @param {string} code @param {Catalogue["messages"]} messages */
function useLanguage(code, messages) {
  useCatalogue({ locale: localeOf(code), messages });
  document.documentElement.lang = code;
}

/**
 * With the browser's region for that language, which decides how dates and numbers are written.
 * @param {string} code
 */
function localeOf(code) {
  const regional = navigator.languages.find((tag) => codeOf(tag) === code && /^[a-z]{2,3}-[A-Z]{2}$/.test(tag));
  return regional ?? code;
}
