/**
 * Text for people, marked for gettext. The twin of logik_protocol/translation.py.
 *
 * A message is one whole sentence in a literal, with named placeholders. It is never built from parts, split or
 * compared. Babel's extractor misses a marked message inside a template string or among the arguments of another, so
 * give that one a variable first. Outside a function use `N_`, since no catalogue is loaded yet.
 */

/** @typedef {Record<string, string | number>} Fillings */
/**
 * `messages` go by their English template, which follows its context and U+0004 if it has one, as in gettext. A message
 * with plurals goes by its singular, and has a form for each category of `Intl.PluralRules`.
 * @typedef {{locale: string, messages: Record<string, string | Record<string, string>>}} Catalogue
 */
/** @typedef {{message: string, key?: string | null, parameters?: Fillings | null}} Phrase a message from Python */

const PLACEHOLDER = /\{(\w+)\}/g;

/** @type {Catalogue} */
let catalogue = { locale: "en", messages: {} };

/** Translate with this catalogue from now on. @param {Catalogue} chosen */
export function useCatalogue(chosen) {
  catalogue = chosen;
}

/** The code of the language in use, without its region. */
export const language = () => catalogue.locale.split("-")[0];

/** `marked` comes from `N_`. @param {string} marked @param {Fillings} parameters */
export function translate(marked, parameters = {}) {
  return fillIn(lookUp(marked) ?? marked, parameters);
}

export const _ = translate;

/** Marks a message in a table, which `translate` is given later. @type {(message: string) => string} */
export const N_ = String;

/**
 * `count` chooses the form, and fills `{count}`.
 * @type {(singular: string, plural: string, count: number, parameters?: Fillings) => string}
 */
export const ngettext = (singular, plural, count, parameters = {}) =>
  fillIn(lookUp(singular, count) ?? (count === 1 ? singular : plural), { count, ...parameters });

/**
 * For a word that English uses in several senses.
 * @type {(context: string, message: string, parameters?: Fillings) => string}
 */
export const pgettext = (context, message, parameters = {}) =>
  fillIn(lookUp(`${context}\u0004${message}`) ?? message, parameters);

/**
 * The pieces of a message whose placeholders take elements, such as a link.
 * @template T @param {string} marked @param {Record<string, T>} elements
 */
export function translateAround(marked, elements) {
  const pieces = (lookUp(marked) ?? marked).split(PLACEHOLDER);
  return pieces.map((piece, index) => (index % 2 ? elements[piece] : piece));
}

/** In our own language if the catalogue has its key, and otherwise as it came. @param {Phrase} phrase */
export function translatePhrase({ message, key, parameters }) {
  const template = key ? lookUp(key, Number(parameters?.count)) : undefined;
  return template === undefined ? message : fillIn(template, parameters ?? {});
}

/** @param {number} value @param {Intl.NumberFormatOptions} [style] */
export const number = (value, style) => value.toLocaleString(catalogue.locale, style);

/** @param {number} at in seconds since 1970 @param {Intl.DateTimeFormatOptions} [style] */
export const date = (at, style = { dateStyle: "medium" }) =>
  new Date(1000 * at).toLocaleString(catalogue.locale, style);

/** `a, b and c`. Our English is British, which has no comma before the `and`. @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(language() === "en" ? "en-GB" : catalogue.locale).format(items);

/** @param {string} key @param {number} count */
function lookUp(key, count = 1) {
  if (!Object.hasOwn(catalogue.messages, key)) return undefined;
  const entry = catalogue.messages[key];
  if (typeof entry === "string") return entry;
  return entry[new Intl.PluralRules(catalogue.locale).select(count)] ?? entry.other;
}

/** @param {string} template @param {Fillings} parameters */
function fillIn(template, parameters) {
  return template.replace(PLACEHOLDER, (placeholder, name) => {
    const value = parameters[name] ?? placeholder;
    return typeof value === "number" ? number(value) : value;
  });
}
