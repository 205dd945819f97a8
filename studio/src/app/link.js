// Links that carry their puzzle: a version mark, a full stop, and the deflated source in URL-safe Base64.

import { currentSource, version } from "./versions.js";

const mostBytes = 16 << 20;

/** @param {string} source */
export async function packPuzzle(source) {
  const stream = new Blob([source]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${version}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {import("../api/backend.js").Backend} backend @param {string} packed */
export async function unpackPuzzle(backend, packed) {
  // Mail and chat break long links over lines, and catch the punctuation that follows them.
  const parts = /^(\d+)\.(.*?)[.,;:!?)>'"’”]*$/.exec(packed.replace(/\s/g, ""));
  if (parts && Number(parts[1]) > version)
    throw new Error("This link was made by a newer Ninefold. Update to open it.");
  const text = await inflate(parts?.[2] ?? "").catch((cause) => {
    throw new Error("This link is damaged or cut short. Check that all of it was copied.", { cause });
  });
  if (text === null) throw new Error(`The puzzle in this link is larger than the limit of ${mostBytes >> 20} MB.`);
  return currentSource(backend, { version: Number(parts?.[1]), source: text });
}

/**
 * The route that plays a puzzle.
 * @param {{source: string, file?: string | null}} puzzle
 */
export function playHash(puzzle) {
  return puzzleHash("play", puzzle);
}

/**
 * @param {"play" | "set"} screen
 * @param {{source: string, file?: string | null}} puzzle
 */
export async function puzzleHash(screen, { source, file }) {
  return `#/${screen}?${new URLSearchParams({ puzzle: await packPuzzle(source), ...(file ? { file } : {}) })}`;
}

/**
 * The text, or null once it passes the limit.
 * @param {string} base64
 */
async function inflate(base64) {
  const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
    letter.charCodeAt(0),
  );
  // Small pieces, because each is inflated whole before we can count it.
  const pieces = new ReadableStream({
    start(controller) {
      for (let at = 0; at < bytes.length; at += 4096) controller.enqueue(bytes.subarray(at, at + 4096));
      controller.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  for (let size = 0; size <= mostBytes;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks).text();
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return null;
}
