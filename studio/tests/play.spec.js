// Entering things, and finishing.

import { playHash } from "../src/app/link.js";
import { cell, cellPoint, clickCell, dragCells } from "./board.js";
import { expect, test } from "./harness.js";
import { complaints, enter, example, holds, press, selected, small, smallSolution, typeRows } from "./puzzles.js";

test("Pac-Man is played to the finish, with shading and a path across the wrap", { tag: "@core" }, async ({ page, context, studio }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await studio.play(example("pacman"));

  await press(page, "Shading");
  const wall = [
    "##.##..##",
    ".#.#.###.",
    "####.#..#",
    "....##.##",
    ".#.#.##.#",
    "####.#.##",
    "#.#.##.#.",
    "..###..#.",
    "##...####",
  ];
  for (const [index, row] of wall.entries()) {
    for (const run of row.matchAll(/#+/g)) {
      await dragCells(
        page,
        [run.index + 1, run.index + run[0].length].map((column) => `r${index + 1}c${column}`),
      );
    }
  }

  // Each drag ends in the faint copy of the far column.
  await press(page, "Path");
  await dragCells(page, [
    "r5c2",
    "r6c2",
    "r6c3",
    "r8c3",
    "r8c5",
    "r7c5",
    "r7c6",
    "r2c6",
    "r2c8",
    "r1c8",
    ["r1c9", 1, 0],
  ]);
  await dragCells(page, ["r1c1", "r1c2", "r3c2", ["r3c1", -1, 0]]);
  await dragCells(page, ["r3c9", "r6c9", "r6c8", "r9c8", ["r9c9", 1, 0]]);
  await dragCells(page, ["r9c1", "r9c2"]);
  await holds(page, "r1c1", "empty, shaded, path right and left");
  await holds(page, "r3c9", "empty, shaded, path right and down");

  await press(page, "Digit");
  await typeRows(
    page,
    "587126943 139457862 642893517 796584231 813672495 254319786 965741328 471238659 328965174".split(" "),
  );
  const dialog = page.getByRole("dialog", { name: "Solved" });
  await expect(dialog.getByLabel("Solution code")).toHaveText("642893517");
  await expect(dialog).not.toContainText("do not fit");
  await press(dialog, "Copy");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("642893517");
});

test("marks, colours, erasing and undo follow players' habits", async ({ page, studio }) => {
  await studio.play(small);
  await enter(page, "r1c2", "Shift+Digit2");
  await dragCells(page, ["r1c1", "r1c3"]);
  await page.keyboard.press("Shift+Digit2");
  await holds(page, "r1c1", "given 1");
  await holds(page, "r1c3", "empty, corner marks 2");
  await page.keyboard.press("Shift+Digit2");
  await holds(page, "r1c2", "empty");

  await clickCell(page, "r1c2");
  for (const key of ["Shift+Digit3", "Control+Digit4", "Control+Digit2", "Control+Shift+Digit8", "2"])
    await page.keyboard.press(key);
  const stages = [
    "2, blue",
    "empty, corner marks 3, centre marks 2 4, blue",
    "empty, corner marks 3, blue",
    "empty, blue",
    "empty",
  ];
  for (const words of stages) {
    await holds(page, "r1c2", words);
    await page.keyboard.press("Delete");
  }
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await holds(page, "r1c2", stages[2]);
  await page.keyboard.press("Control+y");
  await holds(page, "r1c2", stages[3]);

  await clickCell(page, "r1c4", { clickCount: 2 });
  expect(await selected(page)).toEqual(["r1c4", "r2c2"]);
  await page.keyboard.press("Control+i");
  expect(await selected(page)).toHaveLength(14);
  await page.keyboard.press("Escape");
  expect(await selected(page)).toEqual([]);
});

test("the keyboard alone draws across the wrap, asks for help and finishes", async ({ page, studio }) => {
  await studio.play(
    `wrap: horizontal\n${small}rule roam() {\n  find shade: shading\n  find trail: path(from: r1c1, to: r2c4)\n}\nroam()`,
  );
  const keys = async (...all) => {
    for (const key of all) await page.keyboard.press(key);
  };
  await keys("ArrowRight", "b", "1", "Space", "Shift+ArrowLeft", "Shift+ArrowDown");
  await holds(page, "r1c1", "given 1, shaded, trail left");
  await holds(page, "r1c4", "given 4, trail right and down");

  await keys("?");
  await expect(page.getByRole("dialog", { name: "Keyboard" })).toContainText("Corner mark");
  await keys("Escape", "t");
  await expect(page.getByText("You are on track")).toBeVisible();

  await keys("z", "d", "w");
  for (const row of smallSolution) await keys(...[...row].flatMap((digit) => [digit, "d"]), "s");
  await expect(page.getByRole("dialog", { name: "Solved" })).toContainText("3412");
  await keys("Enter");
  await expect(page.getByRole("grid")).toBeFocused();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("grid and keypad share the screen, and touch enters digits and draws", async ({ page, context, studio }) => {
    await studio.play(example("pacman"));
    const tap = (name) => page.getByRole("button", { name, exact: true }).tap();
    await expect(page.getByRole("grid")).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("region", { name: "Keypad" })).toBeInViewport({ ratio: 1 });

    await tap("Select several cells");
    await cell(page, "r1c1").tap();
    await cell(page, "r9c9").tap();
    await tap("Centre");
    await tap("5");
    await holds(page, "r1c1", "empty, centre marks 5");
    await holds(page, "r9c9", "empty, centre marks 5");

    await tap("Path");
    const touch = await context.newCDPSession(page);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [await cellPoint(page, "r3c2")] });
    await touch.send("Input.dispatchTouchEvent", {
      type: "touchMove",
      touchPoints: [await cellPoint(page, "r3c1", -1)],
    });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await holds(page, "r3c9", "empty, path right");
  });
});

test("zero, two-figure digits, extra cells and number layers can be entered", async ({ page, studio }) => {
  await studio.play(
    "grid: 2x2\ndigits: 0..12\nextra spare: 2\nrule weigh() {\n  find weight: numbers(0..2)\n}\nweigh()",
  );
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await enter(page, "r1c1", "0");
  await clickCell(page, "r1c2");
  await page.keyboard.type("12");
  await holds(page, "r1c1", "0");
  await holds(page, "r1c2", "12");
  await page.keyboard.press("Control+z");
  await holds(page, "r1c2", "empty");

  await enter(page, "spare[2]", "7");
  await holds(page, "spare[2]", "7");
  await page.keyboard.press("b");
  await enter(page, "r2c1", "2");
  await holds(page, "r2c1", "empty, weight 2");
});

test("region borders are drawn along edges, on a wrapping one too", async ({ page, studio }) => {
  await studio.play("grid: 4x4\nwrap: vertical\nrule divide() {\n  find zones: regions(size: 4)\n}\ndivide()");
  await press(page, "Zones");
  await dragCells(page, [
    ["r1c1", -0.5, -0.5],
    ["r1c2", 0.5, -0.5],
    ["r1c2", 0.5, 0.5],
  ]);
  await holds(page, "r1c2", "empty, border up and right");
  await holds(page, "r4c1", "empty, border down");
  await dragCells(page, ["r4c4", ["r4c4", 0, 1]]);
  await holds(page, "r1c4", "empty, joined up");
  await dragCells(page, [
    ["r1c1", -0.5, -0.5],
    ["r1c1", 0.5, -0.5],
  ]);
  await holds(page, "r4c1", "empty");
});

test("a wrong grid is refused, and scratch marks never spoil a right one", async ({ page, studio }) => {
  await studio.play(
    `${small}rule evens() {\n  find shade: shading\n  for c in cells { require (c in shade) == (digit(c) % 2 == 0) else "{c} is shaded wrongly" }\n}\nevens()`,
  );
  await press(page, "Pen");
  await dragCells(page, ["r1c1", "r3c3"]);
  await press(page, "Shade");
  await clickCell(page, "r1c1");
  await expect(complaints(page)).toHaveText("r1c1 is shaded wrongly.");
  await press(page, "Digit");
  await enter(page, "r4c4", "Control+Digit3");
  await typeRows(page, smallSolution.with(3, "4324"));
  await expect(page.getByText("That is not the solution.")).toBeVisible();
  await enter(page, "r4c4", "1");
  await expect(page.getByRole("dialog", { name: "Solved" })).toContainText("Your digits are right");
});

test("a puzzle with unread rules says so, and goes by its stored solution", async ({ page, studio }) => {
  await studio.play(
    `# unread: Digits on the dotted line rhyme.\ngrid: 4x4\nsolution: "${smallSolution.join("")}"\nsudoku()\n`,
  );
  await expect(page.getByText("cannot read all of this puzzle's rules")).toBeVisible();
  await typeRows(page, smallSolution.toReversed());
  await expect(page.getByText("That is not the solution.")).toBeVisible();
  await typeRows(page, smallSolution);
  await expect(page.getByRole("dialog", { name: "Solved" })).toBeVisible();
});

test("a misread clue says nothing against the stored solution", { tag: "@core" }, async ({ page, studio }) => {
  await studio.play(`# recognised: odd cells (1)\nsolution: "${smallSolution.join("")}"\n${small}odd(r1c2)\n`);
  await enter(page, "r1c2", "2");
  await press(page, "Check");
  await expect(page.getByText("is broken so far")).toBeVisible();
  await press(page, "Am I still on track?");
  await expect(page.getByText("You are on track")).toBeVisible();
  await press(page, "Hint");
  await expect(page.getByText("Hint 1 of 3")).toBeVisible();
  await press(page, "Close");
  await press(page, "Walk-through");
  await press(page, "Show it");
  await press(page, "Last step");
  await holds(page, "r1c2", "2");
  await press(page, "Back to my grid");
  await clickCell(page, "r1c2");
  await page.keyboard.press("Delete");
  await typeRows(page, smallSolution);
  await expect(page.getByRole("dialog", { name: "Solved" })).toBeVisible();
  await expect(complaints(page)).toBeEmpty();
});

test("with no stored solution a misreading is not stated as fact, and the player can finish", async ({ page, studio }) => {
  await studio.play(`# recognised: odd cells (1)\n${small}odd(r1c2)\n`);
  const panel = page.locator(".help-panel");
  for (const help of ["Hint", "Am I still on track?"]) {
    await press(page, help);
    await expect(panel).toContainText("The rules as read have no solution, so Ninefold may have misread the puzzle.");
  }
  await typeRows(page, smallSolution);
  await expect(panel).toContainText("By the rules as read, that is not the solution.");
  await expect(complaints(page)).toContainText("may have misread");
  await press(page, "Finish anyway");
  await expect(page.getByRole("dialog", { name: "Finished" })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("timer")).toHaveClass(/solved/);
  await expect(panel).toContainText("Finished.");
});

test("a puzzle's title, rules, labels and complaints stay text", async ({ page, studio }) => {
  const markup = "<img src=x onerror=alert(1)></text><script>alert(2)</script>";
  const rule = `rule tag(at: Cell) {\n  require digit(at) != 1 else "${markup}"\n  draw corner_text(at, "${markup}")\n}\ntag(r1c1)`;
  await studio.play(`title: "${markup}"\nauthor: "${markup}"\nrules: "${markup}"\ngrid: 4x4\n${rule}`);
  await enter(page, "r1c1", "1");
  await expect(complaints(page)).toContainText(markup);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  await expect(page.locator(".rules .prose")).toHaveText(markup);
  // A long label is broken into lines.
  expect((await page.getByRole("grid").textContent()).replaceAll(" ", "")).toContain(markup.replaceAll(" ", ""));
  await expect(page.locator("body img, body script")).toHaveCount(0);
});

test("a damaged link, a newer link and a miswritten puzzle each get a clear message", async ({ page, studio }) => {
  await studio.open("#/play?puzzle=1.eJxLL8");
  await expect(page.getByRole("main")).toContainText("damaged or cut short");
  await studio.open("#/play?puzzle=3.abc");
  await expect(page.getByRole("main")).toContainText("made by a newer Ninefold");
  await studio.open(await playHash({ source: "grid: 4x4\nsudokuu()" }));
  await expect(page.getByRole("main")).toContainText(/Line 2: .*sudokuu/);
});

test("where every digit is given, the drawing is what is checked", async ({ page, studio }) => {
  const rule = "rule evens() {\n  find shade: shading\n  for c in cells { require (c in shade) == (digit(c) == 2) }\n}";
  await studio.play(`grid: 2x2\ngivens({r1c1: 1, r1c2: 2, r2c1: 2, r2c2: 1})\n${rule}\nevens()`);
  await press(page, "Shade");
  await clickCell(page, "r1c2");
  await press(page, "Check");
  await expect(page.getByText("That is not the solution.")).toBeVisible();
  await clickCell(page, "r2c1");
  await press(page, "Check");
  await expect(page.getByRole("dialog", { name: "Solved" })).toBeVisible();
});
