// The entry point of the self-contained page, whose parts are all inside its HTML.

import { playAlone } from "../app/alone.js";
import { wasmBackend } from "./backend.js";

/** @param {"puzzle" | "worker" | "solver"} name @returns {string} */
function part(name) {
  return JSON.parse(document.getElementById(name)?.textContent ?? "");
}

function unpackSolver() {
  const packed = Uint8Array.from(atob(part("solver")), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

const worker = URL.createObjectURL(new Blob([part("worker")], { type: "text/javascript" }));
await playAlone(wasmBackend(worker, unpackSolver), part("puzzle"));
