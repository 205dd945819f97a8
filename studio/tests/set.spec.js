import { unpackPuzzle } from "../src/app/link.js";
import { STARTERS } from "../src/set/starters.js";
import { clickCell, dragCells } from "./board.js";
import { recipe, solutionOf } from "./cookbook.js";
import { expect, siteFolder, test } from "./harness.js";
import { append, downloaded, editor, expectSource, overlay, press, set, verdict } from "./setting.js";

const plain = "grid: 4x4\n\nsudoku()\n";
const unique = `title: "Two </script> lines"\n${plain}thermo([r1c1, r1c2, r1c3, r1c4])\nthermo([r4c4, r4c3, r4c2, r4c1])\n`;
const stairs = `
## Each digit on a staircase is one more than the last.
rule stairs(line: [Cell]) {
  for a, b in pairs(line) { require digit(b) == digit(a) + 1 }
  draw line(line, colour: "orange")
}
`;

test("a new rule is written, placed by mouse, proved unique and exported", { tag: "@core" }, async ({ studio, page }) => {
  await studio.open();
  await page.getByRole("button", { name: "New puzzle" }).click();
  await page.getByLabel("Title").fill("Stairs");
  await page.getByLabel("Size").fill("4");
  await press(page, "Create");
  await expect(verdict(page)).toContainText("Several solutions");

  await append(page, stairs);
  await press(page, "Stairs");
  await dragCells(page, ["r1c1", "r1c4"]);
  await dragCells(page, ["r4c4", "r4c1"]);
  await expect(verdict(page)).toContainText("Unique");
  await expect(overlay(page, "found")).toHaveText("1234341221434321");

  await press(page, "Export");
  expect((await downloaded(page)).subarray(1, 4).toString()).toBe("PNG");
  await page.getByRole("radio", { name: ".nine" }).check();
  expect(String(await downloaded(page))).toContain("stairs([r4c4, r4c3, r4c2, r4c1])");
  await page.getByRole("radio", { name: "SudokuPad" }).check();
  await expect(page.getByLabel("SudokuPad link")).toHaveValue(/^https:\/\/sudokupad\.app\//);
  await page.getByRole("radio", { name: "f-puzzles" }).check();
  await expect(page.getByRole("dialog")).toContainText(/Left out.*stairs/);
});

test("every starter is a rule that works", async ({ studio, page }) => {
  await set(studio, page, "grid: 4x4\nsudoku()\n");
  await press(page, "New rule");
  await page.getByLabel("Name").fill("Product box");
  await page.getByLabel("Its clues lie").selectOption("In a cage, with a number");
  await press(page, "Add the rule");
  await expect(page.getByRole("button", { name: "Product box", pressed: true })).toBeVisible();
  await dragCells(page, ["r1c1", "r1c2"]);
  await page.keyboard.type("12");
  await expect(overlay(page, "candidates")).toContainText(/^3434/);

  const clues = ["r3c3", "r2c1, r2c2", "[r4c1, r4c2]", "[r9c1, r9c2], 12", "r6c9, left", "r1c5, down, 9", ""];
  const rules = STARTERS.map(({ text }, index) => `${text.replace("NAME", `starter${index}`)}\nstarter${index}(${clues[index]})\n`);
  await set(studio, page, `sudoku()\n${rules.join("")}`);
  await expect(verdict(page)).toContainText("Several solutions");
});

test("errors show in place, and the last picture stays as stale", async ({ studio, page }) => {
  await set(studio, page, unique);
  await append(page, "thermoo([r2c1, r2c2])");
  await expect(verdict(page)).toContainText("Error in line 7");
  await expect(verdict(page).locator("code").first()).toHaveText("thermoo");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("thermoo");
  await expect(page.getByText("Out of date")).toBeVisible();
  await expect(overlay(page, "found")).toBeEmpty();

  await press(page, "Show");
  await page.keyboard.type("renb");
  await expect(page.getByRole("option", { name: "renban" })).toBeVisible();
  await page.keyboard.type("an");
  await expect(verdict(page)).toContainText("Unique");
  await expect(page.getByText("Out of date")).toBeHidden();
  await editor(page).getByText("sudoku").hover();
  await expect(page.locator(".cm-tooltip-hover")).toContainText("no digit repeats");
});

test("differences, candidates and clashes appear unasked, and an open audit follows", async ({ studio, page }) => {
  await set(studio, page, `${plain}givens({r1c1: 1, r1c3: 3, r2c2: 4, r2c4: 2, r3c1: 2, r3c2: 1, r4c1: 4})\n`);
  await expect(verdict(page)).toContainText("Unique");
  await press(page, "Audit");
  await expect(page.getByRole("region", { name: "Audit" })).toContainText("can do without");

  await set(studio, page, `${plain}givens({r1c1: 1, r1c2: 2, r2c1: 3, r3c1: 2, r3c2: 1, r4c1: 4, r1c3: 3})\n`);
  await expect(verdict(page)).toContainText("Two of them differ in r2c3 r2c4 r4c3 r4c4");
  await expect(overlay(page, "candidates")).toHaveText("12121212");
  await press(page, "Difficulty");
  await expect(page.getByRole("region", { name: "Difficulty" })).toContainText("several solutions");

  await append(page, "cage([r1c1, r1c2], 7)");
  await expect(verdict(page)).toContainText("No solution");
  await expect(page.getByRole("button", { name: /^The total of the cage on r1c1 and r1c2 works with 3/ })).toBeVisible();
  await expect(page.locator(".code-clash", { hasText: "cage" })).toBeVisible();
  await expect(overlay(page, "candidates")).toBeEmpty();
  await expect(page.getByRole("region", { name: "Difficulty" })).toContainText("no solution");
});

test("with an unread rule the verdict is not the puzzle's own", async ({ studio, page }) => {
  await set(studio, page, `# unread: Ghosts are shy.\n${unique}`);
  await expect(verdict(page)).toContainText("not the puzzle’s own");
  await expect(verdict(page)).not.toContainText("Unique");
});

test("a verdict on inferred rules says so", async ({ studio, page }) => {
  await set(studio, page, `# recognised: thermometers (2)\n${unique}`);
  await expect(verdict(page)).toContainText("Unique, by the rules as inferred");
});

test("test-play leaves the source alone, and the shared link plays the puzzle", { tag: "@core" }, async ({ studio, page }) => {
  await set(studio, page, unique);
  await press(page, "Test-play");
  const dialog = page.getByRole("dialog");
  await clickCell(dialog, "r2c2");
  await page.keyboard.type("4");
  await expect(dialog.getByRole("gridcell", { name: /r2c2.*4/ })).toBeVisible();
  await dialog.getByRole("button", { name: "Close" }).first().click();
  await expectSource(page, unique);
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();

  await press(page, "Share");
  await expect(dialog).toContainText("only on this machine");
  await page.goto(await page.getByLabel("Ninefold link").inputValue());
  await expect(page).toHaveTitle(/Two <\/script> lines/);
  await expect(editor(page)).toBeHidden();
  await expect(page.getByRole("grid")).toBeVisible();
});

test("a number that two calls find is an error with two fixes, each one click, and no draft guesses", { tag: "@core" }, async ({ studio, page }) => {
  const rule = "rule same(pair: [Cell]) {\n  find total: number(3..7)\n  require sum(digit(c) for c in pair) == total\n}\n";
  await set(studio, page, `# 🧩 é\n${plain}${rule}same([r1c1, r1c2])\n`);
  await append(page, "same([r3c1, r3c2])\n");
  await expect(page).toHaveURL(/#\/set\/\w+$/);
  await page.reload();
  await expect(verdict(page)).toContainText("found more than once");
  await press(page, "One for each clue: find own total");
  await expect(editor(page)).toContainText("  find own total: number");
  await expect(verdict(page)).toContainText("Several");

  await press(page, "Undo");
  await page.locator(".cm-lintRange-error").first().hover();
  await page.locator(".cm-tooltip").getByRole("button", { name: "The same for all clues" }).click();
  await expect(editor(page)).toContainText("  find shared total: number");
  await expect(verdict(page)).toContainText("Several");

  await set(studio, page, `${plain}givens(?)\n${rule}same([r1c1, r1c2])\nsame([r3c1, r3c2])\n`);
  await press(page, "Generate");
  await press(page.getByRole("dialog"), "Generate");
  await press(page, "One for each clue: find own total");
  await expect(editor(page)).toContainText("  find own total: number");
});

test("links, pages and Play's address have none of the setter's comments, and the setter keeps them", { tag: "@core" }, async ({ studio, page, context }, { project }) => {
  if (project.name === "server") await studio.restart(["--site", siteFolder]);
  const source = `# PRIVATE: start at r1c1\n# unread: Ghosts are shy.\n${plain}## It is no 1.\nrule mine(c: Cell) { require digit(c) > 1 } # PRIVATE\nmine(r1c1)\n`;
  const carried = (link) => unpackPuzzle(null, /puzzle=([^&]*)/.exec(link)[1]);
  const isPublic = (text) => expect(text.match(/PRIVATE|## It is no 1|# unread: Ghosts/g).sort()).toEqual(["# unread: Ghosts", "## It is no 1"]);
  await set(studio, page, source);
  await press(page, "Share");
  isPublic(await carried(await page.getByLabel("Ninefold link").inputValue()));
  await page.keyboard.press("Escape");
  await press(page, "Export");
  await page.getByRole("radio", { name: "Playable page" }).check();
  isPublic(/id="puzzle">(.*)/.exec(await downloaded(page))[1]);
  await page.getByRole("radio", { name: ".nine" }).check();
  await expect(page.getByLabel(".nine text")).toHaveValue(source);

  await studio.play(source);
  await clickCell(page, "r1c1");
  await page.keyboard.type("2");
  await expect.poll(() => carried(page.url())).not.toContain("PRIVATE");
  isPublic(await carried(page.url()));
  const bookmark = await context.newPage();
  await bookmark.goto(page.url());
  await expect(bookmark.getByRole("gridcell", { name: "r1c1: 2" })).toBeVisible();
  await page.bringToFront();
  await page.reload();
  if (project.name === "site") {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await press(page, "More");
    await page.getByText("Copy the link").click();
    await expect(page.getByText("Copied")).toBeVisible();
    isPublic(await carried(await page.evaluate(() => navigator.clipboard.readText())));
  }
  await press(page, "More");
  await page.getByText("Edit this puzzle").click();
  await expectSource(page, source);
});

test("choices, wide numbers and pieces show in the solution and among the candidates", async ({ studio, page }) => {
  const beside = page.getByRole("status", { name: "Beside the grid" });
  const lamp = recipe("One of a list");
  await set(studio, page, lamp);
  await expect(beside).toHaveText(`beam: ${solutionOf(lamp).layers.beam}`);
  await expect(overlay(page, "layers-route").locator(".picked")).toHaveCount(1);

  await set(studio, page, "grid: 4x4\nsudoku()\nfind way: one_of([up, down, left])\nfind big: number(0..9999)\nfind tiles: shapes(blocks(2, 2), cover: cells)\nrequire big == 407 and way != up\n");
  await expect(beside.locator("span")).toHaveText(["way: down or left", "big: 407"]);
  await expect(overlay(page, "layers-route").locator(".piece")).toHaveAttribute("d", /^(M[^M]+){16}$/);
});

test("the settings take several grids, holes and letters, and keep them", async ({ studio, page }) => {
  await set(studio, page, "grid: 4x4 at r1c1,\n  r3c3\nholes: r1c1\n\nsudoku()\n");
  const change = async (act) => {
    await page.getByRole("button", { name: "Puzzle details" }).click();
    await act();
    await page.getByLabel("Title").press("Enter");
    await expect(page.getByRole("dialog")).toHaveCount(0);
  };
  await change(() => page.getByLabel("Digits").fill("WORD"));
  await expect(editor(page).locator(".cm-line")).toContainText(["grid: 4x4 at r1c1,", "r3c3", "holes: r1c1", 'digits: "WORD"']);
  await expect(page.getByRole("button", { name: "W", exact: true })).toBeVisible();
  await clickCell(page, "r6c6");
  await page.keyboard.type("w");
  await expectSource(page, "givens({r6c6: W})");
  await change(async () => {
    await press(page, "Samurai");
    await page.getByLabel("Digits").fill("");
    await page.getByLabel("Holes").fill("r1c1 r2c2");
  });
  await expectSource(page, "grid: 9x9 at r1c1, r1c13, r7c7, r13c1, r13c13 holes: r1c1, r2c2 sudoku()");
});

test("a part of a clue is left open from its form, and Generate chooses it", async ({ studio, page }) => {
  const radiation = "radiation(sources: [r1c3, r2c1, r3c3, r4c1], scientist: r2c4, exit: r1c2, dosimeter: [r4c2, r4c3])";
  await set(studio, page, `grid: 4x4\nsudoku()\n${radiation}\n`);
  await editor(page).getByText("scientist").click();
  await press(page, "Let Generate choose dosimeter");
  await expect(editor(page)).toContainText("dosimeter: ?path(2)");
  await press(page, "Let Generate choose dosimeter");
  await expect(editor(page)).toContainText("dosimeter: [r4c2, r4c3]");
  await press(page, "Let Generate choose exit");
  await expect(editor(page)).toContainText("exit: ?");
  await press(page, "Generate");
  await press(page.getByRole("dialog"), "Generate");
  await press(page.getByRole("dialog"), "Use it here");
  await expect(editor(page)).toContainText("sources: [r1c3, r2c1, r3c3, r4c1], scientist: r2c4, exit: r");
  await expect(verdict(page)).toContainText("Unique");
});
