// Progress outlives the page and the program.

import { readFileSync } from "node:fs";
import { dragCells } from "./board.js";
import { expect, test } from "./harness.js";
import { complaints, enter, example, holds, press, small } from "./puzzles.js";

const sample = JSON.parse(readFileSync(new URL("samples/progress-1.json", import.meta.url), "utf8"));

/** Reads the puzzle's saved progress through the page's own backend, after replacing it if `value` is given. */
function stored(page, source, value) {
  return page.evaluate(
    async ([source, value]) => {
      const backend = await (await import(new URL("src/api/connect.js", location.href).href)).connect();
      const key = `progress-${(await backend.request("inspect", { source })).puzzle.key}`;
      if (value) await backend.store.set(key, value);
      return backend.store.get(key);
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
  await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(0);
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
  await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(0);
  await page.reload();
  await holds(page, "r1c2", "1");
});

test("version 1 of progress loads, and a newer one is named and left alone", async ({ page, studio }) => {
  await studio.play(sample.source);
  await stored(page, sample.source, sample);
  await page.reload();
  await holds(page, "r1c2", "2, blue");
  await holds(page, "r1c1", "given 1, shaded, trail left");

  const newer = { version: 2, ink: "anything" };
  await studio.play(small);
  await holds(page, "r1c2", "empty");
  await stored(page, small, newer);
  await page.reload();
  await expect(page.getByText("saved by a newer Ninefold")).toBeVisible();
  await enter(page, "r1c2", "2");
  await page.reload();
  await holds(page, "r1c2", "empty");
  expect(await stored(page, small)).toEqual(newer);
});
