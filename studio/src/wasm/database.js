// The database of a studio with no server: IndexedDB, whose transactions hold across tabs.

import { ApiError } from "../api/errors.js";
import { browserStorage } from "../api/outbox.js";
import { hasSeen } from "../api/revisions.js";

/** @import { Database } from "../api/backend.js" */

const table = "store";
/** Version 0.1.0 kept each value in `localStorage`, under this and its key. */
const earlierMark = "ninefold:";

/** @returns {Database} */
export function browserDatabase() {
  const database = open().catch(() => null);
  const reader = async () => (await database)?.transaction(table).objectStore(table);

  return {
    get: async (key) => (await resultOf((await reader())?.get(key))) ?? null,
    list: async (prefix) => ((await resultOf((await reader())?.getAllKeys())) ?? []).map(String).filter((key) => key.startsWith(prefix)),
    async put(key, value, seen) {
      const transaction = (await database)?.transaction(table, "readwrite");
      if (!transaction) throw refusal("storage", "This browser lets the page store nothing.");
      const store = transaction.objectStore(table);
      if (!hasSeen(seen, await resultOf(store.get(key)))) throw refusal("conflict", "It has been changed in another window since.");
      if (value === null) store.delete(key);
      else store.put(value, key);
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(refusal("storage", "This browser's storage is full."));
      });
    },
  };
}

async function open() {
  const request = indexedDB.open("ninefold");
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore(table);
    // Copied and not moved, since playable pages of that version share the storage and still read it.
    for (const [name, text] of Object.entries(browserStorage() ?? {}))
      if (name.startsWith(earlierMark)) store.put(JSON.parse(text), name.slice(earlierMark.length));
  };
  return resultOf(request);
}

/**
 * @template Result
 * @param {IDBRequest<Result> | undefined} request
 * @returns {Promise<Result> | undefined}
 */
function resultOf(request) {
  if (!request) return undefined;
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {(kind: "storage" | "conflict", message: string) => ApiError} */
const refusal = (kind, message) => new ApiError({ kind, message, diagnostics: [] });
