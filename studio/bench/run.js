// Times the static site's WebAssembly and the Interactive Sudoku Solver (ISS) in one Chromium, for
// `cargo xtask bench-browser`. Prints a line of JSON for each puzzle.
//
// Usage: node run.js SITE ISS_CHECKOUT CAP_SECONDS FILE...
import { chromium } from "@playwright/test";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { launchOptions } from "../tests/chromium.js";
import { serveFolders } from "../tests/static-host.js";

const [site, peer, cap, ...files] = process.argv.slice(2);
const texts = files.map((file) => readFileSync(file, "utf8"));
// An isolated page has a clock that is good to 5 µs rather than 100.
const isolation = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const host = await serveFolders({ site, peer, bench: fileURLToPath(new URL(".", import.meta.url)) }, isolation);
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage();
  await page.goto(`${host.url}bench/index.html`);
  await page.waitForFunction(() => "bench" in globalThis);
  await page.evaluate((texts) => globalThis.bench.warmUp(texts), texts);
  for (const text of texts) {
    const times = await page.evaluate(([text, cap]) => globalThis.bench.time(text, cap), [text, cap * 1000]);
    console.log(JSON.stringify(times));
  }
  console.error(`Chromium ${browser.version()}`);
} finally {
  await browser.close();
  host.close();
}
