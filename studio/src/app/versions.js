// Links, drafts and saved games hold a source, and say which version of their format they have.

/** @import { Backend } from "../api/backend.js" */

/** In version 1, which Ninefold 0.1.0 wrote, all calls of a rule shared its numbers without saying so. */
export const version = 2;

/**
 * A stored source, reworded if need be to mean what it meant then.
 * @param {Backend} backend
 * @param {{version: number, source: string}} stored
 */
export async function currentSource(backend, { version: written, source }) {
  return written < version ? (await backend.request("upgrade", { source })).source : source;
}
