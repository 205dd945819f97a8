// Holds each write in the browser until the server has it, so that neither a reload nor a lost connection drops one.

import { ConnectionError } from "./errors.js";

/** @import { Connection, Store } from "./backend.js" */

/** @typedef {{value: unknown, inherited?: boolean}} Write A null value removes. An inherited one is an earlier page's. */

const mark = "ninefold-unsent:";

/**
 * @param {Connection} connection
 * @param {Store} server
 * @param {Storage | null} [local]
 * @returns {Store}
 */
export function patientStore(connection, server, local = browserStorage()) {
  const unsent = inheritedWrites(local);
  /** Writes go one at a time, so that the server sees them in order. */
  let queue = Promise.resolve();

  /** @param {string} key */
  function flush(key) {
    const sent = queue.then(() => send(key));
    queue = sent.catch(() => {});
    return sent;
  }

  /** @param {string} key */
  async function send(key) {
    const write = unsent.get(key);
    if (!write) return;
    try {
      // Since that page closed, a studio on another port may have saved something later.
      const outdated = write.inherited && updated(await server.get(key)) > updated(write.value);
      if (!outdated) await (write.value === null ? server.remove(key) : server.set(key, write.value));
    } catch (error) {
      if (error instanceof ConnectionError) return;
      throw error;
    }
    if (unsent.get(key) !== write) return;
    unsent.delete(key);
    local?.removeItem(mark + key);
  }

  /** @type {Store["set"]} */
  function set(key, value) {
    unsent.set(key, { value });
    try {
      local?.setItem(mark + key, JSON.stringify(value));
    } catch {
      // The browser's storage is full. The write still waits in memory, and an older copy must not stand in for it.
      local?.removeItem(mark + key);
    }
    return flush(key);
  }

  const flushAll = () => Promise.allSettled([...unsent.keys()].map(flush));
  const caughtUp = flushAll();
  connection.onChange((online) => online && flushAll());

  return {
    set,
    remove: (key) => set(key, null),
    async get(key) {
      await caughtUp;
      const write = unsent.get(key);
      return write ? write.value : server.get(key);
    },
    async list(prefix = "") {
      await caughtUp;
      const keys = new Set([...(await server.list(prefix)), ...unsent.keys()]);
      return [...keys].filter((key) => key.startsWith(prefix) && unsent.get(key)?.value !== null).sort();
    },
  };
}

/** The browser's own storage, or null where it is switched off. */
export function browserStorage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** @param {Storage | null} local */
function inheritedWrites(local) {
  /** @type {Map<string, Write>} */
  const writes = new Map();
  for (const [name, text] of Object.entries(local ?? {})) {
    try {
      if (name.startsWith(mark)) writes.set(name.slice(mark.length), { value: JSON.parse(text), inherited: true });
    } catch {
      local?.removeItem(name);
    }
  }
  return writes;
}

/** @param {any} value */
function updated(value) {
  return Number(value?.updated ?? 0);
}
