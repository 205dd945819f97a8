// Steps that tests of Set share.

import { readFile } from "node:fs/promises";
import { puzzleHash } from "../src/app/link.js";
import { expect } from "./harness.js";

export const editor = (page) => page.getByRole("textbox", { name: "Source", exact: true });
export const verdict = (page) => page.getByRole("status", { name: "Verdict" });
export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
export const overlay = (page, name) => page.locator(`[data-overlay="${name}"]`);

/** Waits for the source, white space aside. The editor holds only the lines in view, so sources stay short. */
export function expectSource(page, text) {
  const bare = (text) => text.replace(/\s|,(?=\s*[)\]}])/g, "");
  return expect.poll(async () => bare(await editor(page).textContent())).toContain(bare(text));
}

export async function set(studio, page, source) {
  await studio.open(await puzzleHash("set", { source }));
  await expect(verdict(page)).not.toContainText("Checking");
}

export async function append(page, text) {
  await editor(page).click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(text);
}

export async function chooseRule(page, name) {
  await press(page, "Add clues");
  await page.getByRole("searchbox").fill(name);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("grid")).toBeFocused();
}

/** The bytes that an action downloads. */
export async function downloaded(page, act = () => press(page, "Download")) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return readFile(await download.path());
}
