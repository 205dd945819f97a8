// Holds each write in the browser until the database has it, so that neither a reload nor a lost connection drops one.

import { ConnectionError, isConflict } from "./errors.js";
import { seenIn, siblingOf } from "./revisions.js";

/** @import { Database } from "./backend.js" */
/** @import { Seen } from "./revisions.js" */

/**
 * @typedef {object} Write
 * @property {string} key
 * @property {any} value Null removes.
 * @property {Seen} seen
 * @property {boolean} isWork If the database refuses work, it is kept as a version of its own. Anything else is dropped.
 * @property {(key: string) => void} [onParted] Told the key of that version.
 */

/** In the browser's storage, the writer's name follows. */
const mark = "ninefold-write:";
/** Version 0.1.0 put the key after this, and held only the value. */
const earlierMark = "ninefold-unsent:";

export class Outbox {
  /** The latest write of each of this page's writers, by its name in the browser's storage. @type {Map<string, Write>} */
  #own = new Map();
  /** Writes go one at a time, so that the database sees them in order. */
  #queue = Promise.resolve();
  #database;
  #local;

  /** @param {Database} database @param {Storage | null} local */
  constructor(database, local) {
    this.#database = database;
    this.#local = local;
  }

  /** This page's work that has not reached the database. */
  get unsent() {
    return [...this.#own.values()].filter(({ isWork }) => isWork);
  }

  /** Whether closing the page would lose some of it. */
  get isAtRisk() {
    return [...this.#own].some(([name, { isWork }]) => isWork && !this.#local?.getItem(name));
  }

  /**
   * Takes the place of the writer's last write. Resolves once the database has it, or turns out to be out of reach.
   * @param {string} writer
   * @param {Write} write
   */
  post(writer, write) {
    const name = mark + writer;
    this.#hold(name, { ...write, isWork: write.value !== null && (write.isWork || !!this.#own.get(name)?.isWork) });
    return this.#send(name);
  }

  /** Sends all that waits, what closed pages have left included. */
  async flush() {
    const left = Object.keys(this.#local ?? {}).filter((name) => name.startsWith(mark) || name.startsWith(earlierMark));
    await Promise.allSettled([...new Set([...left, ...this.#own.keys()])].map((name) => this.#send(name)));
  }

  /** @param {string} name @param {Write} write */
  #hold(name, write) {
    this.#own.set(name, write);
    try {
      this.#local?.setItem(name, JSON.stringify(write));
    } catch {
      // The browser's storage is full. The write still waits in memory, and an older copy must not stand in for it.
      this.#local?.removeItem(name);
    }
  }

  /** @param {string} name */
  #send(name) {
    const sent = this.#queue.then(() => this.#deliver(name));
    this.#queue = sent.catch(() => {});
    return sent.catch((error) => {
      if (!(error instanceof ConnectionError)) throw error;
    });
  }

  /** @param {string} name @returns {Promise<void>} */
  async #deliver(name) {
    const [own, text] = [this.#own.get(name), this.#local?.getItem(name)];
    const write = own ?? (text ? leftBehind(name, text) : null);
    if (!write) return;
    if (!(await this.#put(write.key, write)) && write.isWork) {
      const { writer = "", updated = 0 } = write.value;
      // The page that left it may be open still, and have sent a later one.
      const isOutdated = !own && writer !== "" && writer in seenIn(await this.#database.get(write.key));
      // Named after the write, so that two pages which both send it make one version.
      const key = siblingOf(write.key, writer + updated.toString(36));
      if (!isOutdated) await this.#put(key, write);
      const latest = this.#own.get(name);
      if (latest && latest !== write) this.#hold(name, { ...latest, key });
      write.onParted?.(key);
    }
    if (this.#own.get(name) !== own) return;
    this.#own.delete(name);
    if (this.#local?.getItem(name) === text) this.#local?.removeItem(name);
  }

  /**
   * Says whether the database took it.
   * @param {string} key
   * @param {Write} write
   */
  async #put(key, { value, seen }) {
    try {
      await this.#database.put(key, value, seen);
      return true;
    } catch (error) {
      if (isConflict(error)) return false;
      throw error;
    }
  }
}

/** @type {(name: string, text: string) => Write} */
function leftBehind(name, text) {
  const held = JSON.parse(text);
  if (name.startsWith(mark)) return held;
  return { key: name.slice(earlierMark.length), value: held, seen: seenIn(held), isWork: held !== null };
}

/** The browser's own storage, or null where it is switched off. */
export function browserStorage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}
