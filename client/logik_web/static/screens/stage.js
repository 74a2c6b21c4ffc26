/**
 * A screen draws into `main` until `signal` says that the viewer has left. It sets `match` if it shows one.
 *
 * @typedef {{client: import("../net/client.js").Client, main: HTMLElement, signal: AbortSignal,
 *   match?: import("../net/match.js").Match}} Stage
 * @typedef {(stage: Stage, argument?: string) => unknown} Screen
 */
export {};
