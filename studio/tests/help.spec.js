// Complaints, hints, the walk-through, aids and fog.

import { clickCell, dragCells } from "./board.js";
import { expect, test } from "./harness.js";
import { complaints, enter, example, holds, press, small, smallSolution, typeRows } from "./puzzles.js";

test("a mistake gets its rule's own complaint, unless live checking is off", { tag: "@core" }, async ({ page, studio }) => {
  await studio.play(example("pacman"));
  await press(page, "Shading");
  await dragCells(page, ["r3c9", "r4c9", ["r4c9", 1, 0], ["r3c9", 1, 0]]);
  await expect(complaints(page)).toContainText(/The 2×2 block (r[34]c[19](, | and )?){4} is fully shaded\./);
  await expect(page.locator("[data-overlay=complaints] .wash")).toHaveAttribute("d", /^(M[^M]+){4}$/);
  await page.getByRole("switch", { name: "Check the rules as I go" }).uncheck();
  await expect(complaints(page)).toBeEmpty();
  await press(page, "Check");
  await expect(complaints(page)).toContainText("is fully shaded");

  await press(page, "Undo");
  await page.getByRole("switch", { name: "Check the rules as I go" }).check();
  await press(page, "Path");
  await dragCells(page, ["r5c2", "r5c3"]);
  await expect(complaints(page)).toContainText("The ghost in r5c4 catches Pac-Man in r5c3.");
});

test("on track finds the first wrong move, and goes back to it", async ({ page, studio }) => {
  await studio.play(example("pacman"));
  for (const [name, key] of [
    ["r1c1", "5"],
    ["r9c9", "6"],
    ["r5c5", "Control+Digit1"],
    ["r2c1", "1"],
  ])
    await enter(page, name, key);
  await press(page, "Am I still on track?");
  await expect(page.getByText("One mark is wrong, made 3 moves ago.")).toBeVisible();
  await press(page, "Show me");
  await expect(page.getByText("Look at r9c9.")).toBeVisible();
  await press(page, "Undo 3 moves");
  await holds(page, "r1c1", "5");
  await holds(page, "r9c9", "empty");
  await holds(page, "r2c1", "empty");
});

test("on track passes over a mistake that was put right, and names the one that stands", async ({ page, studio }) => {
  await studio.play(example("pacman"));
  await enter(page, "r5c5", "1");
  await enter(page, "r9c1", "7");
  await enter(page, "r5c5", "7");
  await press(page, "Am I still on track?");
  await press(page, "Show me");
  await expect(page.getByText("One mark is wrong, made 2 moves ago. Look at r9c1.")).toBeVisible();
  await press(page, "Undo 3 moves");
  await press(page, "Am I still on track?");
  await expect(page.getByText("You are on track")).toBeVisible();
});

test("a hint comes in stages, and hints alone finish a puzzle", { tag: "@core" }, async ({ page, studio }) => {
  await studio.play(small);
  await press(page, "Hint");
  await expect(page.getByRole("heading", { name: "Where to look" })).toBeVisible();
  await expect(page.locator("[data-overlay=help-panel] .wash")).toHaveCount(1);
  await press(page, "Which clues?");
  await expect(page.getByRole("heading", { name: "Which clues" })).toBeVisible();
  await press(page, "Show the step");
  await expect(page.locator(".lesson .prose")).toContainText(/r\dc\d/);
  await press(page, "Fill it in");

  while ((await page.locator("[role=gridcell][aria-label$=empty]").count()) > 0) {
    await page.keyboard.press("h");
    await expect(page.getByText("Hint 1 of 3")).toBeVisible();
    for (const key of ["h", "h"]) await page.keyboard.press(key);
    await press(page, "Fill it in");
  }
  await expect(page.getByRole("dialog", { name: "Solved" })).toBeVisible();
});

test("a hint draws its argument, and on a phone starts at its first line", async ({ page, studio }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await studio.play(example("tunnelling-9x9"));
  await page.keyboard.press("h");
  await press(page, "Which clues?");
  await expect(page.locator(".lesson li").first()).toHaveText(/^(The beam from|Row|Column|Box) /);
  await press(page, "Show the step");
  await expect(page.locator("[data-overlay=argument] .gone").first()).toBeAttached();
  const [grid, head] = await Promise.all([".stage", ".lesson-head"].map((part) => page.locator(part).boundingBox()));
  expect(head.y).toBeGreaterThanOrEqual(grid.y + grid.height);
  await expect(page.locator(".lesson .prose p").first()).toBeInViewport();
  await press(page, "Close");
  await expect(page.locator("[data-overlay=argument] > *")).toHaveCount(0);
});

test("under fog, hints that only rule digits out are remembered, and come to an end", async ({ page, studio }) => {
  await studio.play(`${small}cage([r1c2, r1c3], 5)\ngreater_than(r2c2, r2c1)\nfog([r1c1, r1c2, r1c3, r2c1, r2c2])`.replace(/givens\(.*\)/, "givens({r4c4: 1})"));
  const said = new Set();
  const end = page.getByText("No step follows");
  await press(page, "Hint");
  while (true) {
    await expect(end.or(page.getByText("Hint 1 of 3"))).toBeVisible();
    if (await end.isVisible()) break;
    await page.keyboard.type("hh");
    await expect(page.getByText("Hint 3 of 3")).toBeVisible();
    const text = await page.locator(".lesson .prose").innerText();
    expect(said.has(text)).toBe(false);
    said.add(text);
    await press(page, "Next hint");
  }
  expect(said.size).toBeGreaterThan(0);
});

test("the walk-through solves the grid, and gives the player's work back", async ({ page, studio }) => {
  await studio.play(small);
  await enter(page, "r1c2", "3");
  await press(page, "Walk-through");
  await press(page, "Show it");
  await expect(page.getByRole("heading", { name: /Step 1 of \d+/ })).toBeVisible();
  await holds(page, "r1c2", "empty, centre marks 2 3");
  await page.keyboard.press("End");
  await expect(page.getByText("That solves it.")).toBeVisible();
  await holds(page, "r1c2", "2");
  await enter(page, "r4c4", "2");
  await press(page, "Back to my grid");
  await holds(page, "r1c2", "3");
  await holds(page, "r4c4", "empty");
});

test("aids follow the player's marks", async ({ page, studio }) => {
  await studio.play(example("pacman"));
  await page.getByRole("tab", { name: "Aids" }).click();
  await page.getByRole("switch", { name: "Area sums" }).check();
  await enter(page, "r1c3", "7");
  await enter(page, "r2c3", "9");
  await press(page, "Shading");
  await press(page, "Unshaded");
  await clickCell(page, "r1c3");
  await expect(page.locator("[data-overlay=aids]")).toContainText("16");
});

test("a locked aid opens to its code, and stays open", { tag: "@core" }, async ({ page, studio }) => {
  await studio.play(example("radiation-9x9"));
  await page.getByRole("tab", { name: "Aids" }).click();
  const aid = page.getByRole("region", { name: "Flux patterns" });
  await aid.getByRole("textbox").fill("0000");
  await press(aid, "Unlock");
  await expect(aid).toContainText("That is not the code.");
  await aid.getByRole("textbox").fill("2 1 3 4");
  await page.keyboard.press("Enter");
  await expect(aid.getByRole("table", { name: "Flux 9" })).toBeVisible();

  await page.reload();
  await page.getByRole("tab", { name: "Aids" }).click();
  await expect(aid.getByRole("switch")).toBeVisible();
});

test("fog lifts for right digits, and neither complaints nor hints give it away", async ({ page, studio }) => {
  await studio.play(`${small}cage([r4c1, r4c2], 7)\nfog([r1c1, r1c2, r1c3, r1c4, r2c1, r2c2])`);
  await holds(page, "r3c2", "fog, empty");

  // These break the hidden cage and clash with a hidden given. Only the repeat that the player can see is named.
  await enter(page, "r4c1", "2");
  await enter(page, "r4c2", "1");
  await enter(page, "r1c2", "4");
  await expect(complaints(page)).toContainText("r1c2");
  await expect(complaints(page)).not.toContainText(/r3c2|r4c|cage/);
  await holds(page, "r4c1", "fog, 2");
  for (let move = 0; move < 3; move++) await page.keyboard.press("Control+z");

  // With the hidden givens there would be a step. What is on show leaves r1c2, r1c3 and r2c1 open.
  await press(page, "Hint");
  await expect(page.getByText("No step follows from the clues that are wholly out of the fog.")).toBeVisible();

  await enter(page, "r2c1", "3");
  await holds(page, "r3c2", "given 1");
  await holds(page, "r4c3", "fog, empty");
  await press(page, "Hint");
  await press(page, "Which clues?");
  await expect(page.locator(".lesson")).not.toContainText(/cage|r4c3|r3c4/);
});

test("nothing on the page tells what is under the fog, until that lifts", { tag: "@core" }, async ({ page, studio }) => {
  const rules = `
rule ghost(at: Cell) {
  draw corner_text(at, "Boo")
  aid "Ghost hunt": "near {at}"
}
rule above(at: Cell) { require digit(at) > digit(r4c3) else "{at} is not above the secret digit" }`;
  const source = `# unread: the zigzag at r4c4\n# recognised: ghosts (1)\n${small}${rules}\nghost(r3c1)\nabove(r1c3)\nfog([r1c1, r1c2, r1c3, r1c4, r2c1, r2c2])`;
  const secrets = /zigzag|ghost|Boo|secret/i;
  const body = page.locator("body");
  await studio.open();
  await page.getByLabel("Puzzle file").setInputFiles({ name: "fog.nine", mimeType: "text/plain", buffer: Buffer.from(source) });
  await expect(page.getByRole("dialog").locator("svg.picture text")).toHaveText(["1", "4", "4"]);
  await expect(page.getByRole("dialog")).toContainText("Some of it is unread");
  await expect(page.getByRole("dialog")).not.toContainText(secrets);

  await press(page, "Play");
  await expect(page.getByRole("grid")).toHaveText("144");
  await page.getByRole("tab", { name: "Aids" }).click();
  await expect(page.getByText("No aid applies")).toBeVisible();
  await enter(page, "r1c3", "2");
  await press(page, "Check");
  await expect(page.getByText("No rule that you can see is broken")).toBeVisible();
  await expect(body).not.toContainText(secrets);

  await enter(page, "r2c1", "3");
  await expect(page.getByRole("grid")).toContainText("Boo");
  await expect(page.getByRole("switch", { name: "Ghost hunt" })).toBeVisible();
  await typeRows(page, smallSolution);
  await expect(body).toContainText("the zigzag at r4c4");
});
