// The store of a studio with no server: the browser's own storage.

import { ApiError } from "../api/errors.js";

/** @import { Store } from "../api/backend.js" */

/** Other pages of the same host share the storage. */
const mark = "ninefold:";

/**
 * @param {Storage | null} storage Null where the browser has switched it off.
 * @returns {Store}
 */
export function localStore(storage) {
  /** What the storage refused, so that it lasts at least as long as the page. @type {Map<string, unknown>} */
  const unsaved = new Map();

  return {
    async get(key) {
      return unsaved.has(key) ? unsaved.get(key) : JSON.parse(storage?.getItem(mark + key) ?? "null");
    },
    async set(key, value) {
      unsaved.set(key, value);
      if (!storage) throw refusal("This browser lets the page store nothing");
      try {
        storage.setItem(mark + key, JSON.stringify(value));
      } catch {
        throw refusal("This browser's storage is full");
      }
      unsaved.delete(key);
    },
    async remove(key) {
      unsaved.delete(key);
      storage?.removeItem(mark + key);
    },
    async list(prefix = "") {
      const saved = Object.keys(storage ?? {}).flatMap((name) => (name.startsWith(mark) ? name.slice(mark.length) : []));
      return [...new Set([...saved, ...unsaved.keys()])].filter((key) => key.startsWith(prefix)).sort();
    },
  };
}

/** @param {string} cause */
function refusal(cause) {
  return new ApiError({ kind: "storage", message: `${cause}, so your work lasts only until the page closes.`, diagnostics: [] });
}
