// Progress, drafts and preferences. Any number of windows may share them, and none can undo another's work.

import { browserStorage, Outbox } from "./outbox.js";
import { freshName, hasSeen, seenIn } from "./revisions.js";

/** @import { Connection, Database } from "./backend.js" */

/** @typedef {{key: string, value: any}} Stored What the store had under a key when it was read: null if nothing. */

export class Store {
  /** @param {Database} database @param {Connection} connection @param {Storage | null} [local] */
  constructor(database, connection, local = browserStorage()) {
    this.database = database;
    this.outbox = new Outbox(database, local);
    connection.onChange((online) => online && this.outbox.flush());
  }

  /**
   * All whose keys start so, the latest first.
   * @param {string} prefix
   * @returns {Promise<Stored[]>}
   */
  async all(prefix) {
    await this.outbox.flush();
    /** @type {Map<string, any>} */
    const found = new Map();
    for (const key of await this.database.list(prefix)) found.set(key, await this.database.get(key));
    for (const { key, value } of this.outbox.unsent) if (key.startsWith(prefix)) found.set(key, value);
    const all = [...found].flatMap(([key, value]) => (value === null ? [] : [{ key, value }]));
    return all.sort((a, b) => (Number(b.value.updated) || 0) - (Number(a.value.updated) || 0));
  }

  /** Fails with "conflict" if it has changed since it was read. @param {Stored} held */
  async remove({ key, value }) {
    await this.outbox.flush();
    await this.database.put(key, null, seenIn(value));
  }

  /**
   * Takes up a piece of work, to change it.
   * @param {Stored} held
   * @param {() => void} onParted Another window has changed it too, so this one's version now has a key of its own.
   */
  take(held, onParted) {
    return new Entry(this.outbox, held, onParted);
  }
}

/** One piece of work, as the page that is changing it knows it. */
export class Entry {
  #writer = freshName();
  #seen;
  #outbox;
  #onParted;

  /** @param {Outbox} outbox @param {Stored} held @param {() => void} onParted */
  constructor(outbox, { key, value }, onParted) {
    this.key = key;
    /** As it was read or last written. */
    this.value = value;
    this.#seen = seenIn(value);
    this.#outbox = outbox;
    this.#onParted = onParted;
  }

  /** @param {unknown} value */
  hasSeen(value) {
    return hasSeen(this.#seen, value);
  }

  /** Makes a new revision. @param {object} fields */
  write(fields) {
    const updated = Math.max(Date.now(), (Number(this.value?.updated) || 0) + 1);
    this.#seen = { ...this.#seen, [this.#writer]: updated };
    return this.#post({ ...fields, writer: this.#writer, updated }, true);
  }

  /**
   * Writes the same revision again, so it gives way to any later one and makes no other window's stale. It puts back
   * what was deleted while this window had it open.
   * @param {object} [fields] Changes that are no work, such as the time taken.
   */
  async touch(fields) {
    if (this.value !== null) await this.#post({ ...this.value, ...fields }, false);
  }

  /** Leaves it alone if another window has changed it. */
  remove() {
    return this.#post(null, false);
  }

  /** @param {object | null} value @param {boolean} isWork */
  #post(value, isWork) {
    this.value = value;
    const onParted = (/** @type {string} */ key) => {
      this.key = key;
      this.#onParted();
    };
    return this.#outbox.post(this.#writer, { key: this.key, value, seen: this.#seen, isWork, onParted });
  }
}
