// What version 0.1.0 stored still opens. The sample is what that program wrote, and must never be changed.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test as base } from "./harness.js";
import { enter, holds, press, small, typeRows } from "./puzzles.js";
import { expectSource, verdict } from "./setting.js";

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

test("a draft, a game and a link of 0.1.0 keep their shared numbers, and the game its puzzle", { tag: "@core" }, async ({ page, studio }) => {
  await studio.open();
  await page.getByRole("link", { name: /totals.nine/ }).click();
  await expectSource(page, "find shared total: number(3..7)");
  await expect(verdict(page)).toContainText("Exactly one solution, in digits and total");

  await studio.open();
  await page.getByRole("link", { name: /Same totals.*played/ }).click();
  await holds(page, "r1c3", "3");
  await holds(page, "r4c4", "empty, centre marks 1 2");
  await enter(page, "r1c4", "4");

  await studio.open();
  await expect(page.locator(".resume")).toHaveCount(4);
  await studio.open(sample.link);
  await holds(page, "r1c4", "4");
  await page.reload();
  await press(page, "Total");
  await expect(page.getByRole("button", { name: "5", exact: true })).toHaveAttribute("aria-pressed", "true");
  await press(page, "Digit");
  await typeRows(page, ["12..", ".412", ".143", "4321"]);
  await expect(page.getByRole("dialog", { name: "Solved" })).toBeVisible();

  await studio.open();
  await page.getByLabel("Link or grid").fill(studio.url + sample.link);
  await page.keyboard.press("Enter");
  await press(page, "Edit");
  await expectSource(page, "find shared total");
});
