// The cookbook's puzzles, solved through the tool for each kind of layer.

import { cell, cellPoint, clickCell, dragThrough, stopAt } from "./board.js";
import { recipe, solutionOf } from "./cookbook.js";
import { expect, sent, test } from "./harness.js";
import { complaints, enter, holds, press, selected } from "./puzzles.js";

async function play(studio, heading) {
  const source = recipe(heading);
  await studio.play(source);
  return solutionOf(source);
}

async function tap(page, place) {
  const { x, y } = await cellPoint(page, ...stopAt(place));
  await page.mouse.click(x, y);
}

async function expectTrack(page, words) {
  await press(page, "Am I still on track?");
  await expect(page.locator(".help-panel")).toContainText(words);
}

/** Types the digits, but nothing in a blank cell. The marks made so far must fit them. */
async function finish(page, { digits }, width = 4) {
  await expectTrack(page, "You are on track");
  await press(page, "Digit");
  for (const [index, digit] of digits.entries()) {
    const name = `r${Math.floor(index / width) + 1}c${(index % width) + 1}`;
    if (typeof digit === "number" && /: empty/.test(await cell(page, name).getAttribute("aria-label"))) await enter(page, name, String(digit));
  }
  await expect(page.getByRole("dialog", { name: "Solved" })).toBeVisible();
  await expect(page.getByRole("dialog")).not.toContainText("do not fit");
}

test("a path goes diagonally through a maze, and not through its walls", { tag: "@core" }, async ({ page, studio }) => {
  const solution = await play(studio, "Through a maze");
  await press(page, "Way");
  await dragThrough(page, ["r2c1", "r3c1"]);
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  await dragThrough(page, ["r1c1", "r2c2"]);
  await holds(page, "r1c1", "empty, way to r2c2");
  await press(page, "Undo");
  await dragThrough(page, solution.layers.way);
  await finish(page, solution);
});

test("a knight's loop is drawn by taps, by a drag and by keys", async ({ page, studio }) => {
  const solution = await play(studio, "A knight's loop");
  const [first, second, ...rest] = solution.layers.tour;
  await press(page, "Tour");
  await dragThrough(page, [first, second]);
  for (const stop of [second, ...rest]) await tap(page, stop);
  // The last tap has started another step, which the keys end.
  const [from, to] = [rest.at(-1), first].map((name) => name.slice(1).split("c").map(Number));
  const moves = ["ws", "ad"].map((keys, axis) => keys[Number(to[axis] > from[axis])].repeat(Math.abs(to[axis] - from[axis])));
  await page.keyboard.type(`${moves.join("")}j`);
  for (const stop of solution.layers.tour) await expect(cell(page, stop)).toHaveAttribute("aria-label", /tour to r\dc\d and to r\dc\d$/);
  await finish(page, solution);
});

test("a loop along the lines takes lines and crosses, which are checked and saved", async ({ page, studio }) => {
  const solution = await play(studio, "A loop along the lines");
  const { fence } = solution.layers;
  await press(page, "Fence");
  await dragThrough(page, ["r0.5c1.5", "r2.5c1.5"]);
  await tap(page, "r1.5c2");
  await expect(complaints(page)).toContainText("r1.5c1.5");
  for (let move = 0; move < 2; move++) await press(page, "Undo");
  await dragThrough(page, fence.slice(0, 2), { button: "right" });
  await expectTrack(page, "One mark is wrong");
  await dragThrough(page, [...fence, fence[0]]);
  await sent(page);
  await page.reload();
  await expect(cell(page, "r4c4")).toHaveAttribute("aria-label", /fence \w+ and \w+ and \w+$/);
  await finish(page, solution);
});

test("walls are drawn by taps and keys", async ({ page, studio }) => {
  const solution = await play(studio, "Walls");
  await press(page, "Walls");
  await page.keyboard.press("Control+ArrowUp");
  await holds(page, "r1c1", "empty, walls up");
  await expect(complaints(page)).toContainText("r0.5c1 is wrong");
  await page.keyboard.press("Control+ArrowUp");
  for (const wall of solution.layers.walls) await tap(page, wall);
  await finish(page, solution);
});

test("one cell is chosen on the grid, and one direction on the keypad", async ({ page, studio }) => {
  const solution = await play(studio, "One of a list");
  const { lamp, beam } = solution.layers;
  const other = lamp === "r1c2" ? "r2c2" : "r1c2";
  await press(page, "Lamp");
  for (const place of ["r1c1", other]) await tap(page, place);
  await holds(page, "r1c1", "empty");
  await expectTrack(page, "One mark is wrong");
  await tap(page, lamp);
  await holds(page, other, "empty");
  await press(page, "Beam");
  for (const way of [beam === "up" ? "down" : "up", beam]) await press(page, way);
  await expect(page.getByRole("group", { name: "Beam keys" }).getByRole("button", { pressed: true })).toHaveAccessibleName(beam);
  await finish(page, solution);
});

test("pieces are entered by their cells or by their borders", async ({ page, studio }) => {
  const solution = await play(studio, "A tiling");
  const [first, ...rest] = solution.layers.pieces;
  await press(page, "Pieces");
  const middle = (a, b) => a.replace(/\d/g, (line, at) => (Number(line) + Number(b[at])) / 2);
  const touch = (a, b) => Math.abs(a[1] - b[1]) + Math.abs(a[3] - b[3]) === 1;
  for (const own of first) for (const other of rest.flat().filter((each) => touch(own, each))) await tap(page, middle(own, other));
  await expect(cell(page, first[0])).toHaveAttribute("aria-label", /, pieces/);
  for (const piece of rest) {
    const hub = piece.find((own) => piece.filter((other) => touch(own, other)).length === 3);
    await dragThrough(page, piece.flatMap((own) => [hub, own]));
    await expect(cell(page, hub)).toHaveAttribute("aria-label", /, pieces/);
  }
  await finish(page, solution);
});

test("a wide number is typed as one move", async ({ page, studio }) => {
  const solution = await play(studio, "A large unknown number");
  await press(page, "Secret");
  await page.keyboard.type("4321");
  await expect(complaints(page)).toContainText("does not end in 0");
  await press(page, "Undo");
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  for (const figure of String(solution.layers.secret)) await press(page, figure);
  await expect(page.getByRole("button", { name: "Secret" })).toContainText(String(solution.layers.secret));
  await finish(page, solution, 6);
});

test("blank cells can be marked, and need not be", async ({ page, studio }) => {
  const solution = await play(studio, "Blank cells to find");
  const index = solution.digits.indexOf("-");
  const blank = `r${Math.floor(index / 5) + 1}c${(index % 5) + 1}`;
  await enter(page, blank, ".");
  await holds(page, blank, "blank");
  await press(page, "Squares");
  for (const square of solution.layers.squares) await dragThrough(page, [square[0], square[3]]);
  await expect(cell(page, solution.layers.squares[0][1])).toHaveAttribute("aria-label", /, squares$/);
  await finish(page, solution, 5);
});

test("holes cannot be selected, and the cursor passes over them", async ({ page, studio }) => {
  const solution = await play(studio, "Two grids that overlap");
  await expect(page.getByRole("gridcell")).toHaveCount(28);
  await dragThrough(page, ["r1c4"]);
  await page.keyboard.press("ArrowRight");
  expect(await selected(page)).toEqual(["r1c1"]);
  const hole = await cellPoint(page, "r1c4", 1, 0);
  await page.mouse.click(hole.x, hole.y);
  expect(await selected(page)).toEqual([]);
  await finish(page, solution, 6);
});

test("letters are typed, pencilled and shown on the keypad", async ({ page, studio }) => {
  const solution = await play(studio, "A twin off the board, in letters");
  await holds(page, "r2c2", "given A");
  await clickCell(page, "r1c1");
  for (const key of ["Shift+A", "Shift+D", "Control+c"]) await page.keyboard.press(key);
  await holds(page, "r1c1", "empty, corner marks A D, centre marks C");
  await press(page, "B");
  await holds(page, "r1c1", "B");
  await press(page, "Undo");
  await finish(page, solution);
});

for (const heading of ["A loop along the lines", "A large unknown number", "Blank cells to find"]) {
  test(`hints alone finish “${heading}”`, async ({ page, studio }) => {
    await studio.play(recipe(heading));
    const [solved, fillIn] = [page.getByRole("dialog", { name: "Solved" }), page.getByRole("button", { name: "Fill it in" })];
    for (let hints = 0; hints < 80; hints++) {
      await page.keyboard.press("h");
      await expect(solved.or(page.getByText("Hint 1 of 3")).first()).toBeVisible();
      await page.keyboard.type("hh");
      await expect(solved.or(fillIn).first()).toBeVisible();
      if (await solved.isVisible()) return;
      await fillIn.dispatchEvent("click");
      if ((await page.getByRole("gridcell", { name: /: empty/ }).count()) === 0) return expect(solved).toBeVisible();
    }
    throw new Error("The hints go round in a circle.");
  });
}

test("under fog, a hidden wall neither stops a drag nor draws a complaint", async ({ page, studio }) => {
  await studio.play(`${recipe("Through a maze")}fog([r1c1, r4c1])\n`);
  await press(page, "Way");
  await dragThrough(page, ["r2c1", "r3c1"]);
  await holds(page, "r2c1", "fog, empty, way down");
  await press(page, "Check");
  await expect(page.locator(".help-panel")).toContainText("No rule that you can see is broken");
});
