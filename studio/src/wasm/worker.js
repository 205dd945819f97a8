// A web worker that runs Ninefold. `cargo xtask site` puts it after the bindings, as one classic script, since a page
// that is opened from disk cannot start a module worker.
//
// Its first message is the compiled module, and each later one a request. It posts the lines of each reply.
/* global wasm_bindgen */

/** What a panic said. The trap that follows it says nothing. */
let panic = "";

// crates/web calls these two.
Object.assign(globalThis, {
  emitLine: (/** @type {string} */ line) => postMessage(line),
  notePanic: (/** @type {string} */ message) => (panic = message),
});

/** @type {Promise<unknown> | undefined} */
let ready;

addEventListener("message", async ({ data }) => {
  if (typeof data !== "string") {
    ready = wasm_bindgen({ module_or_path: data });
    return;
  }
  try {
    await ready;
    postMessage(wasm_bindgen.answer(data));
  } catch (cause) {
    postMessage({ crash: panic || String(cause) });
  }
});
