// Times Set from a key to the painted verdict, on the flagship 9×9s: `npm run verdict-time`. It needs a quiet machine.

import { chromium } from "@playwright/test";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { puzzleHash } from "../src/app/link.js";
import { launchOptions } from "./chromium.js";
import { startProgram, studioFolder } from "./program.js";

const puzzles = ["pacman", "pacman-9x9", "radiation-9x9", "radiation-9x9-easy", "tunnelling-9x9", "tunnelling-9x9-hard"];

/** In the page: leaves in `window.took` a promise of the milliseconds from the next key to its verdict. */
function startClock() {
  const bar = document.querySelector(".verdict");
  window.took = new Promise((resolve) => {
    let pressed;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true, once: true });
    new MutationObserver((records) => {
      const isAnswered = records.some(({ oldValue }) => oldValue === "checking") && bar.dataset.state !== "checking";
      if (isAnswered) requestAnimationFrame(() => resolve(performance.now() - pressed));
    }).observe(bar, { attributeFilter: ["data-state"], attributeOldValue: true });
  });
}

async function timeEdits(page) {
  const times = [];
  async function edit(key) {
    await page.evaluate(startClock);
    await page.keyboard.press(key);
    times.push(Math.round(await page.evaluate(() => window.took)));
  }
  const right = await page.locator('[data-overlay="found"] text').first().textContent();
  await page.getByRole("gridcell", { name: "empty" }).first().click();
  for (const key of [right, "Control+z", String((right % 9) + 1), "Control+z"]) await edit(key);
  await page.getByRole("gridcell", { name: /: \d/ }).last().click();
  for (const key of ["Delete", "Control+z"]) await edit(key);
  await page.getByRole("textbox", { name: "Source" }).press("Control+End");
  for (const key of "#a") await edit(key);
  return times;
}

const folder = await mkdtemp(join(tmpdir(), "ninefold-studio-"));
const host = await startProgram(folder);
const browser = await chromium.launch(launchOptions);
try {
  const all = [];
  for (const name of puzzles) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    const source = await readFile(join(studioFolder, `../examples/${name}.nine`), "utf8");
    await page.goto(host.url + (await puzzleHash("set", { source })));
    const times = await timeEdits(page);
    console.log(`${name}: ${times.join(" ")} ms`);
    all.push(...times);
    await page.close();
  }
  all.sort((a, b) => a - b);
  console.log(`${all.length} edits: median ${all[all.length >> 1]} ms, slowest ${all.at(-1)} ms`);
} finally {
  await browser.close();
  await host.stop();
  await rm(folder, { recursive: true, force: true });
}
