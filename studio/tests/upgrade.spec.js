// What version 0.1.0 stored still opens. The sample is what that program wrote, and must never be changed.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test as base } from "./harness.js";
import { holds, press, small } from "./puzzles.js";
import { expectSource } from "./setting.js";

const sample = JSON.parse(readFileSync(new URL("samples/stored-0.1.0.json", import.meta.url), "utf8"));

const test = base.extend({
  studio: async ({ page, studio }, use, { project }) => {
    const texts = Object.entries(sample.store).map(([key, value]) => [key, JSON.stringify(value)]);
    const folder = join(studio.folder, "data/store");
    mkdirSync(folder, { recursive: true });
    for (const [key, text] of texts) writeFileSync(join(folder, `${Buffer.from(key).toString("hex")}.json`), text);
    const inBrowser = project.name === "site" ? texts.map(([key, text]) => [`ninefold:${key}`, text]) : Object.entries(sample.browser);
    await studio.open("favicon.svg");
    await page.evaluate((items) => items.forEach((item) => localStorage.setItem(...item)), inBrowser);
    await use(studio);
  },
});

test("drafts, games and preferences of 0.1.0 open whole", { tag: "@core" }, async ({ page, studio }, { project }) => {
  await studio.open();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(page.locator(".resume")).toHaveCount(4);
  await page.getByRole("link", { name: /totals.nine/ }).click();
  await expectSource(page, "# The break-in is r1c3.");
  await expectSource(page, "same_total([r2c3, r2c2]) # Try a thermo next.");

  await studio.play(small);
  await holds(page, "r1c2", "2");
  // This move was made after the program had stopped, and waited in the browser.
  if (project.name === "server") {
    await holds(page, "r1c3", "3");
    await press(page, "Undo");
  }
  await press(page, "Undo");
  await page.reload();
  await holds(page, "r1c2", "empty");
  await expect(page.getByText("second game")).toBeHidden();
});
