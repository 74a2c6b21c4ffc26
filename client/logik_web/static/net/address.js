/** Addresses are relative to this file's own, which is how a proxy's path prefix is kept. */

export const root = new URL("../../", import.meta.url);
export const socketUrl = new URL("ws", root).href.replace(/^http/, "ws");

/** One of the client's files, of the same version as this one. @param {string} path */
export const fileUrl = (path) => new URL(`../${path}`, import.meta.url).href;

/** @param {string} id */
export const matchPath = (id) => `m/${encodeURIComponent(id)}`;

/** @param {string} id */
export const tournamentPath = (id) => `t/${encodeURIComponent(id)}`;

/** The current page's path below the root. */
export const here = () => location.pathname.slice(root.pathname.length);

/** The current page's match, without the capitals and the punctuation that a link picks up in a message. */
export const matchHere = () => /^m\/([\w-]*)/.exec(here())?.[1].toLowerCase() ?? "";

/** The current page's tournament, likewise. */
export const tournamentHere = () => /^t\/([\w-]*)/.exec(here())?.[1].toLowerCase() ?? "";
