/** @import { Failure } from "./protocol.js" */

/** The program understood the request and refused it. */
export class ApiError extends Error {
  /** @param {Failure} failure */
  constructor({ kind, message, diagnostics }) {
    super(message);
    this.name = "ApiError";
    this.kind = kind;
    this.diagnostics = diagnostics ?? [];
  }
}

/** The program could not be reached. */
export class ConnectionError extends Error {
  constructor() {
    super("Ninefold cannot be reached. Check that the studio is still running.");
    this.name = "ConnectionError";
  }
}

/**
 * Whether something has changed since it was read.
 * @param {unknown} error
 */
export function isConflict(error) {
  return error instanceof ApiError && error.kind === "conflict";
}

/**
 * Whether the work was cancelled by its signal, which is no fault.
 * @param {unknown} error
 */
export function isAbort(error) {
  return error instanceof DOMException && error.name === "AbortError";
}
