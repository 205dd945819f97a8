// What the shell gives a screen.

/** @import { Backend } from "../api/backend.js" */
/** @import { About } from "../api/protocol.js" */

/** @typedef {{screen: string, path: string[], query: URLSearchParams}} Route */

/**
 * @typedef {object} Context
 * @property {Backend} backend
 * @property {About} about
 * @property {Route} route
 * @property {(hash: string, options?: {replace?: boolean}) => void} navigate
 * @property {(hash: string, state?: unknown) => void} replaceAddress Changes the address without mounting the screen again.
 *   `state` is kept with it as `history.state`.
 * @property {(text: string) => void} setTitle
 * @property {HTMLElement} header The screen's own part of the top bar.
 * @property {AbortSignal} signal Aborted when the screen is left.
 */

/** @typedef {(() => unknown) | void} Unmount */
/** @typedef {{mount: (root: HTMLElement, context: Context) => Unmount | Promise<Unmount>}} Screen */

/**
 * Reads `#/screen/path?query`. The start page's screen is "".
 * @param {string} hash
 * @returns {Route}
 */
export function parseRoute(hash) {
  const [, place, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const [screen = "", ...path] = place.split("/").filter(Boolean).map(decoded);
  return { screen, path, query: new URLSearchParams(query) };
}

/** @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
