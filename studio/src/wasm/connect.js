// What stands in for api/connect.js on the static site.

import { pageTemplate } from "../api/page-template.js";
import { wasmBackend } from "./backend.js";

/** @returns {Promise<import("../api/backend.js").Backend>} */
export async function connect() {
  return { ...wasmBackend("worker.js", download), shareBase: location.origin + location.pathname, pageTemplate };
}

/** As bytes, since compiling a stream needs a host that knows the media type. */
async function download() {
  const response = await fetch("ninefold.wasm").catch(() => null);
  if (!response?.ok) throw new Error("The solver, ninefold.wasm, could not be downloaded. Check your connection.");
  return response.arrayBuffer();
}
