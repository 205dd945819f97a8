// Progress outlives the page and the program.

import { readFileSync } from "node:fs";
import { playHash } from "../src/app/link.js";
import { dragCells } from "./board.js";
import { expect, sent, test } from "./harness.js";
import { complaints, enter, example, holds, press, small } from "./puzzles.js";

const sample = JSON.parse(readFileSync(new URL("samples/progress-1.json", import.meta.url), "utf8"));

/** Reads the puzzle's saved progress through the page's own backend, after replacing it if `value` is given. */
function stored(page, source, value) {
  return page.evaluate(
    async ([source, value]) => {
      const backend = await (await import(new URL("src/api/connect.js", location.href).href)).connect();
      const key = `progress-${(await backend.request("inspect", { source })).puzzle.key}`;
      if (value) await backend.store.database.put(key, value, {});
      return backend.store.database.get(key);
    },
    [source, value],
  );
}

test("a reload loses neither marks, history nor time, and a pause stops the time", { tag: "@core" }, async ({ page, studio }) => {
  await page.clock.install();
  await studio.play(example("pacman"));
  await enter(page, "r1c1", "5");
  await press(page, "Path");
  await dragCells(page, ["r3c1", ["r3c1", -1, 0]]);
  await page.clock.fastForward("01:00:00");
  await press(page, "Pause");
  await expect(page.getByRole("grid")).toBeHidden();
  await page.clock.fastForward("02:00:00");
  await press(page, "Resume");

  await page.reload();
  await holds(page, "r1c1", "5");
  await holds(page, "r3c9", "empty, path right");
  await expect(page.getByRole("timer")).toHaveText(/^1:0\d:\d\d$/);
  await press(page, "Undo");
  await holds(page, "r3c9", "empty");
});

test("progress survives a restart on another port", { tag: "@server" }, async ({ page, studio }) => {
  await studio.play(small);
  await enter(page, "r1c2", "2");
  await sent(page);
  const before = studio.url;
  await studio.restart();
  expect(studio.url).not.toBe(before);
  await studio.play(small);
  await holds(page, "r1c2", "2");
});

test("a lost connection is shown, and moves made meanwhile are kept", { tag: "@server" }, async ({ page, studio }) => {
  await studio.play(small);
  await studio.stop();
  await enter(page, "r1c2", "1");
  await expect(page.getByText("The connection to Ninefold is lost.")).toBeVisible();
  await studio.restart([], new URL(studio.url).port);
  await expect(page.getByText("The connection to Ninefold is lost.")).toBeHidden();
  await expect(complaints(page)).toContainText("r1c2");
  await sent(page);
  await page.reload();
  await holds(page, "r1c2", "1");
});

test("version 1 of progress loads, and a newer one is named and left alone", async ({ page, studio }) => {
  await studio.play(sample.source);
  await stored(page, sample.source, sample);
  await page.reload();
  await holds(page, "r1c2", "2, blue");
  await holds(page, "r1c1", "given 1, shaded, trail left");

  const newer = { version: 3, ink: "anything" };
  await studio.play(small);
  await holds(page, "r1c2", "empty");
  await stored(page, small, newer);
  await page.reload();
  await expect(page.getByText("saved by a newer Ninefold")).toBeVisible();
  await enter(page, "r1c2", "2");
  await page.reload();
  await holds(page, "r1c2", "2");
  expect(await stored(page, small)).toEqual(newer);
});

test("a window in which nothing is done never replaces another's moves", { tag: "@core" }, async ({ page, context, studio }) => {
  await context.clock.install();
  await studio.play(small);
  await enter(page, "r1c2", "2");
  await sent(page);
  const idle = await studio.otherWindow(await playHash({ source: small }));
  await holds(idle, "r1c2", "2");
  await context.clock.runFor(20_000);
  await sent(idle);
  await enter(page, "r1c3", "3");
  await sent(page);
  await idle.clock.runFor(20_000);
  await idle.getByRole("link", { name: "Ninefold: start page" }).click();
  await expect(idle.locator(".resume")).toHaveCount(1);
  await idle.locator(".resume a").click();
  await holds(idle, "r1c3", "3");

  await enter(idle, "r2c1", "3");
  await sent(idle);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await holds(page, "r2c1", "3");
  await expect(page.getByText("second game")).toBeHidden();
});

test("moves made in two windows are kept as two games, and either can be played", { tag: "@core" }, async ({ page, studio }) => {
  await studio.play(small);
  const other = await studio.otherWindow(await playHash({ source: small }));
  await holds(other, "r1c2", "empty");
  await enter(page, "r1c2", "2");
  await sent(page);
  await enter(other, "r4c4", "1");
  await expect(other.getByText("kept as a second game: 1 move")).toBeVisible();
  await enter(other, "r4c1", "4");
  await press(other, "Switch to it");
  await holds(other, "r1c2", "2");
  await holds(other, "r4c4", "empty");
  await expect(other.getByText("kept as a second game: 2 moves")).toBeVisible();

  await studio.open();
  await expect(page.locator(".resume")).toHaveCount(2);
  await page.locator(".resume a").last().click();
  await holds(page, "r1c2", "2");
  await press(page, "Delete it");
  await press(page, "Delete");
  await expect(page.getByText("second game")).toBeHidden();
});

test("a tab that was left open while the studio ran on another port undoes nothing", { tag: "@server" }, async ({ page, studio }) => {
  await studio.play(small);
  await enter(page, "r1c2", "2");
  await sent(page);
  await studio.stop();
  const later = await studio.otherWindow(await playHash({ source: small }));
  await holds(later, "r1c2", "2");
  await enter(later, "r1c3", "3");
  await sent(later);
  await enter(page, "r4c4", "1");
  await studio.restart([], new URL(studio.url).port);
  await press(page, "Switch to it");
  await holds(page, "r1c3", "3");
  await press(page, "Switch to it");
  await holds(page, "r4c4", "1");
});
