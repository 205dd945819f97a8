// Runs requests on web workers, one at a time on each, so that a quick request never waits behind a search.

import { ApiError } from "../api/errors.js";

/** @import { Request } from "../api/backend.js" */

const mostWorkers = 4;
/** WebAssembly cannot be interrupted, so cancelling ends the worker. Work that is nearly done may save it by finishing. */
const graceMs = 100;

/**
 * @param {() => Promise<Worker>} startWorker
 * @returns {Request}
 */
export function workerPool(startWorker) {
  /** @type {Worker[]} */
  const idle = [];
  /** @type {(() => void)[]} */
  const waiting = [];
  let free = mostWorkers;

  async function takeTurn() {
    if (free > 0) free--;
    else await new Promise((resolve) => waiting.push(() => resolve(null)));
  }

  function endTurn() {
    const next = waiting.shift();
    if (next) next();
    else free++;
  }

  /** @type {(request: string, signal?: AbortSignal, onEvent?: (event: any) => void) => Promise<any>} */
  async function run(request, signal, onEvent) {
    await takeTurn();
    try {
      signal?.throwIfAborted();
      // The latest one is likeliest to have this puzzle compiled.
      const worker = idle.pop() ?? (await startWorker());
      const last = await converse(worker, request, signal, onEvent).catch((cause) => {
        worker.terminate();
        throw cause;
      });
      idle.push(worker);
      if ("error" in last) throw new ApiError(last.error);
      return last.result;
    } finally {
      endTurn();
    }
  }

  return (op, fields, { signal, onEvent } = {}) =>
    new Promise((resolve, reject) => {
      const abort = () => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      run(JSON.stringify({ op, ...fields }), signal, onEvent)
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener("abort", abort));
    });
}

/**
 * The last line of the worker's reply. If this rejects, the worker is of no more use.
 * @type {(worker: Worker, request: string, signal?: AbortSignal, onEvent?: (event: any) => void) => Promise<any>}
 */
function converse(worker, request, signal, onEvent) {
  return new Promise((resolve, reject) => {
    const giveUp = () => setTimeout(() => reject(signal?.reason), graceMs);
    if (signal?.aborted) giveUp();
    else signal?.addEventListener("abort", giveUp, { once: true });
    worker.onerror = () => reject(crash("its worker could not start"));
    worker.onmessage = ({ data }) => {
      if (typeof data !== "string") return reject(crash(data.crash));
      const line = JSON.parse(data);
      if (!("event" in line)) resolve(line);
      else if (!signal?.aborted) onEvent?.(line);
    };
    worker.postMessage(request);
  });
}

/** @param {string} cause */
function crash(cause) {
  const message = `Ninefold stopped unexpectedly, perhaps for lack of memory: ${cause}`;
  return new ApiError({ kind: "internal", message, diagnostics: [] });
}
