// The backend that needs no server: Ninefold as WebAssembly, in web workers.

import { Store } from "../api/store.js";
import { workerPool } from "./pool.js";
import { browserDatabase } from "./database.js";

/** @import { Backend } from "../api/backend.js" */

/**
 * @param {string} workerAddress
 * @param {() => Promise<ArrayBuffer>} loadModule
 * @returns {Backend}
 */
export function wasmBackend(workerAddress, loadModule) {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let compiled;

  async function startWorker() {
    const module = await (compiled ??= loadModule().then(compile)).catch((cause) => {
      // The next request tries again.
      compiled = undefined;
      throw cause;
    });
    const worker = new Worker(workerAddress);
    worker.postMessage(module);
    return worker;
  }

  const connection = { online: true, onChange: () => () => {} };
  return {
    request: workerPool(startWorker),
    store: new Store(browserDatabase(), connection),
    files: null,
    connection,
    shareBase: null,
    pageTemplate: async () => null,
  };
}

/** @param {ArrayBuffer} bytes */
async function compile(bytes) {
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    throw new Error("This browser cannot run Ninefold, which needs WebAssembly with SIMD. Try a newer one.", { cause });
  }
}
