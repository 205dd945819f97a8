import { cellPoint, clickCell, dragCells, dragThrough } from "./board.js";
import { expect, test } from "./harness.js";
import { chooseRule, editor, expectSource, overlay, press, set, verdict } from "./setting.js";

const plain = "grid: 4x4\n\nsudoku()\n";

async function clickBeside(page, name, right, down) {
  const { x, y } = await cellPoint(page, name, right, down);
  await page.mouse.click(x, y);
}

test("grid and source follow each other, keep comments, and share one history", async ({ studio, page }) => {
  const source = `${plain}givens({\n  r1c1: 1,   # the corner\n  r4c4: 2,\n})\n# the theme\ncage([r2c1,  r2c2], 7)   # tight\n`;
  await set(studio, page, source);
  await clickCell(page, "r3c3");
  await page.keyboard.type("3");
  await expectSource(page, "r3c3: 3");
  await expect(verdict(page)).not.toContainText("Checking");

  await clickCell(page, "r2c2");
  await expect(page.locator(".code-current").first()).toContainText("cage");
  await page.getByLabel("total", { exact: true }).fill("6");
  await page.keyboard.press("Enter");
  await expect(editor(page)).toContainText("cage([r2c1,  r2c2], 6)   # tight");
  await expectSource(page, "r1c1: 1, # the corner");
  await press(page, "Delete the clue");
  await expect(editor(page)).not.toContainText("cage");

  for (let step = 0; step < 3; step++) await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => editor(page).locator(".cm-line").allTextContents()).toEqual(source.split("\n"));
  await editor(page).getByText("r2c1").click();
  await expect(page.getByLabel("total", { exact: true })).toHaveValue("7");
  await expect(overlay(page, "clue").locator(".rim")).toBeVisible();
});

test("the common clues each take one gesture", async ({ studio, page }) => {
  await set(studio, page, "grid: 6x6\nsudoku()\n");
  await chooseRule(page, "thermo");
  await dragCells(page, ["r1c1", "r2c2", "r2c3"]);
  await chooseRule(page, "cage");
  await dragCells(page, ["r6c1", "r6c3"]);
  await page.keyboard.type("12");
  await dragCells(page, ["r5c1", "r5c2"]);
  await chooseRule(page, "white dot");
  await clickBeside(page, "r3c5", -0.45, 0);
  await chooseRule(page, "quadruple");
  await clickBeside(page, "r5c5", 0.5, 0.5);
  await page.keyboard.type("1,2");
  await chooseRule(page, "sandwich");
  await clickBeside(page, "r1c4", 0, -0.9);
  await page.keyboard.type("5");
  await chooseRule(page, "little killer");
  await dragCells(page, [["r3c1", -0.9, 0], "r5c2"]);
  await page.keyboard.type("9");
  await chooseRule(page, "anti knight");
  await expectSource(
    page,
    `thermo([r1c1, r2c2, r2c3])
    cage([r6c1, r6c2, r6c3], total: 12)
    cage([r5c1, r5c2])
    white_dot(r3c4, r3c5)
    quadruple([r5c5, r5c6, r6c5, r6c6], [1, 2])
    sandwich(r1c4, down, total: 5)
    little_killer(r4c1, down_right, total: 9)
    anti_knight()`,
  );
});

test("typing replaces the number of a clue outside the grid", async ({ studio, page }) => {
  await set(studio, page, "grid: 6x6\nsudoku()\nsandwich(r1c3, down, 5)\n");
  await clickBeside(page, "r1c3", 0, -0.9);
  await page.keyboard.type("12");
  await expectSource(page, "sandwich(r1c3, down, 12)");
  await press(page, "Erase");
  await press(page, "Erase");
  await press(page, "9");
  await expectSource(page, "sandwich(r1c3, down, total: 9)");
});

test("a given of two figures is typed as in Play", async ({ studio, page }) => {
  await set(studio, page, "grid: 4x4\ndigits: 9..12\n");
  await clickCell(page, "r1c1");
  await page.keyboard.type("12");
  await expectSource(page, "r1c1: 12");
});

test("the three flagship rules are placed by mouse", async ({ studio, page }) => {
  await set(studio, page, plain);
  await chooseRule(page, "radiation");
  for (const cell of ["r1c3", "r2c1", "r3c3", "r4c1"]) await clickCell(page, cell);
  await press(page, "Next");
  for (const cell of ["r2c4", "r1c2"]) await clickCell(page, cell);
  await dragCells(page, ["r4c2", "r4c3"]);
  await expect(verdict(page)).toContainText("Unique");

  await set(studio, page, plain);
  await chooseRule(page, "emitter");
  for (const beam of [["r1c1", "r2c1"], ["r2c3", "r3c3"]]) {
    await dragCells(page, beam);
    await press(page, "1");
  }
  await expect(verdict(page)).toContainText("meets no detector");
  await chooseRule(page, "detector");
  for (const cell of ["r3c1", "r4c3"]) await clickCell(page, cell);
  await expect(verdict(page)).toContainText("Unique");

  await set(studio, page, `wrap: horizontal\n${plain}`);
  await chooseRule(page, "pacman");
  for (const cell of ["r1c3", "r3c2"]) await clickCell(page, cell);
  await press(page, "Next");
  await clickBeside(page, "r1c4", 0.45, 0);
  await press(page, "Next");
  await clickCell(page, "r2c1");
  await page.keyboard.type("10");
  await expectSource(page, "start: r1c3, ghosts: [r3c2], dots: [[r1c4, r1c1]], clues: {r2c1: 10}");
  await press(page, "Undo");
  await expectSource(page, "dots: [[r1c4, r1c1]], clues: {}");
});

test("clues are placed and deleted by keyboard alone", async ({ studio, page }) => {
  await set(studio, page, plain);
  const keys = async (text) => {
    for (const key of text.split(" ")) await page.keyboard.press(key);
  };
  await keys("/ c a g e Enter");
  await expect(page.getByRole("grid")).toBeFocused();
  await keys("ArrowDown Shift+ArrowRight Enter 7 ArrowDown Space ArrowDown Space Enter");
  await expect(editor(page)).toContainText(/cage\(\[r1c1, r1c2\], (total: )?7\)cage\(\[r2c2, r3c2\]\)/);
  await keys("Escape ArrowDown 2");
  await expectSource(page, "r4c2: 2");
  await expect(verdict(page)).not.toContainText("Checking");
  await keys("ArrowUp Delete");
  await expect(editor(page)).not.toContainText("r3c2");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("taps and the keypad place a clue", async ({ studio, page }) => {
    await set(studio, page, `${plain}cage([r4c1, r4c2], 3)\n`);
    const tap = (name) => page.getByRole("button", { name, exact: true }).tap();
    await tap("Cage");
    for (const cell of ["r1c1", "r1c2"]) await page.locator(`[data-cell="${cell}"]`).tap();
    await tap("Done");
    await tap("7");
    await page.getByRole("radio", { name: "Source" }).tap();
    await expect(editor(page)).toContainText(/cage\(\[r1c1, r1c2\], (total: )?7\)/);
    expect(await page.locator("main").evaluate((main) => main.scrollWidth)).toBe(390);
  });

  test("a report comes into view", async ({ studio, page }) => {
    await page.setViewportSize({ width: 390, height: 700 });
    await set(studio, page, `${plain}thermo([r1c1, r1c2, r1c3, r1c4])\n`);
    await page.getByRole("button", { name: "Audit" }).tap();
    await expect(page.locator(".finding-list button").first()).toBeInViewport();
  });
});

test("a maze's walls are dragged along the lines, and a total may be a fraction", async ({ studio, page }) => {
  await set(studio, page, plain);
  await chooseRule(page, "maze path");
  await dragCells(page, ["r1c1", "r4c4"]);
  await dragThrough(page, ["r1.5c0.5", "r1.5c2.5", "r2.5c2.5"]);
  await dragThrough(page, ["r3.5c3.5"]);
  await dragThrough(page, ["r1.5c2"]);
  await page.keyboard.press("Shift+ArrowLeft");
  await expectSource(page, "walls: [r1.5c1, r2c2.5, r3.5c3.5, r2c1.5])");

  await chooseRule(page, "cage");
  await dragCells(page, ["r4c1", "r4c2"]);
  await page.keyboard.type("5.5");
  await expectSource(page, "cage([r4c1, r4c2], total: 5.5)");
  await press(page, "Select");
  await clickCell(page, "r4c1");
  await expect(page.getByLabel("total", { exact: true })).toHaveValue("5.5");
});

test("a rule of one's own takes corners once it is told to", async ({ studio, page }) => {
  await set(studio, page, `${plain}rule post(at: Cell) { draw circle(at, size: 20) }\n`);
  await press(page, "Post");
  await page.getByRole("switch", { name: "Edges and corners" }).check();
  for (const corner of ["r1.5c1.5", "r2.5c3.5"]) await dragThrough(page, [corner]);
  await expectSource(page, "post(r1.5c1.5) post(r2.5c3.5)");
});
