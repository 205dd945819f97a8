// The backend of `ninefold studio`.

import { Listeners } from "../ui/listeners.js";
import { ApiError, ConnectionError } from "./errors.js";
import { pageTemplate } from "./page-template.js";
import { Store } from "./store.js";

/** @import { Backend, Database } from "./backend.js" */

const retryMs = 1500;

/** @returns {Backend} */
export function httpBackend() {
  /** @type {Listeners<boolean>} */
  const listeners = new Listeners();
  /** @type {Backend["connection"]} */
  const connection = { online: true, onChange: (listener) => listeners.add(listener) };

  /** @param {boolean} online */
  function note(online) {
    if (online === connection.online) return;
    connection.online = online;
    listeners.tell(online);
    if (!online) void knock();
  }

  async function knock() {
    while (!connection.online) {
      await new Promise((resolve) => setTimeout(resolve, retryMs));
      await post("api", { op: "about" }).catch(() => {});
    }
  }

  /**
   * @param {"api" | "store" | "files"} route
   * @param {object} request
   * @param {{signal?: AbortSignal, onEvent?: (event: any) => void}} [options]
   * @returns {Promise<any>}
   */
  async function post(route, request, { signal, onEvent } = {}) {
    const init = {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(request),
      signal,
    };
    const response = await fetch(route, init).catch(() => null);
    if (response?.body) {
      note(true);
      for await (const line of jsonLines(response.body)) {
        signal?.throwIfAborted();
        if ("error" in line) throw new ApiError(line.error);
        if ("result" in line) return line.result;
        onEvent?.(line);
      }
    }
    signal?.throwIfAborted();
    note(false);
    throw new ConnectionError();
  }

  /** @param {string} op */
  const onFiles = (op) => (/** @type {object} */ fields) => post("files", { op, ...fields });
  /** @type {Database} */
  const database = {
    get: async (key) => (await post("store", { op: "get", key })).value,
    put: (key, value, seen) => post("store", { op: "put", key, value, seen }),
    list: async (prefix) => (await post("store", { op: "list", prefix })).keys,
  };

  return {
    request: (op, fields, options) => post("api", { op, ...fields }, options),
    store: new Store(database, connection),
    files: { list: onFiles("list"), read: onFiles("read"), save: onFiles("save"), save_as: onFiles("save_as") },
    connection,
    shareBase: null,
    pageTemplate,
  };
}

/**
 * Ends early if the stream breaks, or holds anything but lines of JSON.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} body
 */
async function* jsonLines(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const lines = read.value.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      for (const line of lines) if (line.trim()) yield JSON.parse(line);
    }
    if (unfinished.trim()) yield JSON.parse(unfinished);
  } catch {
    // The caller sees that no result came.
  }
}
