// What the screens may ask of Ninefold, wherever it runs.

/** @import { FileOperations, Operations } from "./protocol.js" */
/** @import { Seen } from "./revisions.js" */
/** @import { Store } from "./store.js" */

/**
 * Rejects with an `ApiError`, a `ConnectionError`, or an AbortError once the signal fires.
 * @typedef {<O extends keyof Operations>(
 *   op: O,
 *   fields: Operations[O]["fields"],
 *   options?: {signal?: AbortSignal, onEvent?: (event: Operations[O]["event"]) => void},
 * ) => Promise<Operations[O]["result"]>} Request
 */

/**
 * JSON values that outlive the page. Work goes there through the `Store`.
 * @typedef {object} Database
 * @property {(key: string) => Promise<unknown>} get Null if there is none.
 * @property {(key: string, value: unknown, seen: Seen) => Promise<void>} put Null removes. Fails with "conflict", and
 *   changes nothing, if the key holds a revision that is not among those seen.
 * @property {(prefix: string) => Promise<string[]>} list
 */

/**
 * The files that the user opened: `files.read({id})` and so on.
 * @typedef {{[O in keyof FileOperations]: (fields: FileOperations[O]["fields"]) => Promise<FileOperations[O]["result"]>}} Files
 */

/**
 * @typedef {object} Connection
 * @property {boolean} online
 * @property {(listener: (online: boolean) => void) => () => void} onChange Returns what stops the listening.
 */

/**
 * @typedef {object} Backend
 * @property {Request} request
 * @property {Store} store
 * @property {Files | null} files Null on a static site.
 * @property {Connection} connection
 * @property {string | null} shareBase What goes before a route in a link for other people; null if they could not open it.
 * @property {() => Promise<string | null>} pageTemplate The self-contained page, without its puzzle.
 */

export {};
