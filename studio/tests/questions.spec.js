// What Set tells a setter after each edit: values, repairs, further clues, counts, and where a person is stuck.
import { clickCell } from "./board.js";
import { expect, test } from "./harness.js";
import { append, expectSource, overlay, press, set, verdict } from "./setting.js";

const plain = "grid: 4x4\nsudoku()\n";
/** It has two solutions. */
const draft = `${plain}givens({r1c1: 1, r1c2: 2, r1c3: 3, r2c1: 3, r4c4: 1})\n`;
const status = (page, name) => page.getByRole("status", { name });

test("a “?” gets its values, stays in the picture, and takes one at a click", { tag: "@core" }, async ({ studio, page }) => {
  await set(studio, page, `${draft}cage([r3c1, r3c2], total: 3)\n`);
  await clickCell(page, "r3c1");
  await page.getByRole("textbox", { name: /^total/i }).fill("?");
  await page.keyboard.press("Enter");
  await expect(verdict(page)).toContainText("One number is open It is unique with 3 or 5.");
  await expect(page.getByRole("grid").getByText("?")).toBeVisible();
  await press(page, "Use 5");
  await expectSource(page, "cage([r3c1, r3c2], total: 5)");
  await expect(verdict(page)).toContainText("Exactly one solution");
});

test("a broken puzzle gets repairs, then the way to the contradiction, then placed clues before rules", async ({ studio, page }) => {
  await set(studio, page, `${plain}cage([r1c1, r1c2], 3)\ncage([r1c3, r1c4], total: 4)\ncage([r4c1, r4c2], 7)\n`);
  await expect(verdict(page)).toContainText("The total of the cage on r1c1 and r1c2 works with 6");
  await expect(page.locator(".findings h3")).toHaveText(["What mends it", "The way to the contradiction", "Clues that clash"]);
  const clashing = page.locator(".finding-list").last().locator("li > button > span");
  await expect(clashing).toHaveText(["The cage on r1c1 and r1c2", "The cage on r1c3 and r1c4", "No digit repeats"]);
  await expect(overlay(page, "clash").locator(".wash")).toHaveAttribute("d", /^(M[^M]+){4}$/);
  await press(page, "Use 7");
  await expectSource(page, "cage([r1c3, r1c4], total: 7)");
  await expect(verdict(page)).toContainText("Several solutions");
  await expect(overlay(page, "clash")).toBeEmpty();
});

test("solutions are counted, by digit too, and can be gone through, and a clue of the puzzle's kind is added", async ({ studio, page }) => {
  await set(studio, page, `${plain}givens({r1c1: 1, r1c2: 2, r1c3: 3})\ncage([r2c1, r3c1], 7)\n`);
  await expect(verdict(page)).toContainText("Exactly 6.");
  await clickCell(page, "r3c3");
  await expect(status(page, "Solutions by digit")).toHaveText("Solutions with r3c3 as 1 (2), 2 (3), 4 (1)");
  await page.getByRole("radio", { name: "Solutions" }).check();
  const first = await overlay(page, "found").textContent();
  await press(page, "Previous solution");
  await expect(status(page, "Solution on show")).toHaveText("Solution 6 of 6");
  await expect(overlay(page, "found")).not.toHaveText(first);

  await press(page, "Audit");
  const offer = page.getByRole("listitem").filter({ hasText: /^cage.*Makes it unique/ }).first();
  await press(offer, "Add it");
  await expect(verdict(page)).toContainText("Exactly one solution");
});

test("the grid shows where a person of the chosen level is stuck, after each edit", async ({ studio, page }) => {
  const reach = status(page, "How far a solver gets");
  await set(studio, page, `${plain}cage([r1c1, r1c2, r2c1], 6)\ncage([r1c2, r1c3, r1c4], 9)\ncage([r2c1, r3c1, r3c2], 6)\ncage([r1c4, r2c4, r3c4], 9)\ngivens({r3c4: 3, r4c2: 3})\n`);
  await expect(reach).toContainText("solved");
  await expect(overlay(page, "found").locator(".faint")).toHaveCount(0);
  await page.getByRole("combobox", { name: "The hardest steps that a solver finds" }).selectOption("Easy");
  await expect(reach).toHaveText("stuck with 14 cells to go");
  await expect(overlay(page, "found").locator(".faint")).toHaveCount(14);
  await page.getByRole("radio", { name: "By hand" }).check();
  await expect(overlay(page, "found")).toBeEmpty();
  await expect(overlay(page, "candidates")).not.toBeEmpty();
  await append(page, "givens({r1c1: 1, r1c2: 2})");
  await expect(reach).toContainText("solved. Easy");
});
