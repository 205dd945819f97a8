// Puzzles for Play's tests, and ways to enter things.

import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { cell, clickCell } from "./board.js";

export const example = (name) => readFileSync(new URL(`../../examples/${name}.nine`, import.meta.url), "utf8");

/** The solution of `small`, and of the puzzles made from it. */
export const smallSolution = ["1234", "3412", "2143", "4321"];

export const small = `title: "Small"
grid: 4x4
code: row 2
sudoku()
givens({r1c1: 1, r1c4: 4, r2c2: 4, r3c2: 1, r3c4: 3, r4c3: 2})
`;

export async function enter(page, name, key) {
  await clickCell(page, name);
  await page.keyboard.press(key);
}

/** Types rows of digits from the top left cell. D and S move, and givens take no harm. */
export async function typeRows(page, rows) {
  await clickCell(page, "r1c1");
  await page.keyboard.type(rows.map((row) => `${[...row].join("d")}ds`).join(""));
}

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

export const complaints = (page) => page.getByRole("status", { name: "Broken rules" });

export const selected = (page) =>
  page.locator("[role=gridcell][aria-selected=true]").evaluateAll((cells) => cells.map((cell) => cell.dataset.cell));

/** Expects what a screen reader would say of a cell. */
export const holds = (page, name, words) => expect(cell(page, name)).toHaveAttribute("aria-label", `${name}: ${words}`);
