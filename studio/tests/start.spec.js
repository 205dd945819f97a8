import { playHash } from "../src/app/link.js";
import { expect, test } from "./harness.js";
import { expectSource, press, verdict } from "./setting.js";

test("the gallery has pictures, and its puzzles open", { tag: "@core" }, async ({ studio, page }) => {
  await studio.open();
  const first = page.locator(".exhibit").first();
  await expect(first.locator("svg.picture")).toBeVisible();
  await first.getByRole("button", { name: /^Edit/ }).click();
  await expect(verdict(page)).toContainText("Unique");
  await page.goBack();
  await first.getByRole("link").click();
  await expect(page).toHaveURL(/#\/play/);
  await expect(page.getByRole("grid")).toBeVisible();
});

test("links, grids and files open, or say why not", async ({ studio, page }) => {
  const dialog = page.getByRole("dialog");
  async function open(text) {
    await page.getByLabel("Link or grid").fill(text);
    await page.keyboard.press("Enter");
  }
  await studio.open();
  await open("https://f-puzzles.com/?load=damaged");
  await expect(page.getByText("That cannot be opened")).toBeVisible();

  await open(studio.url + (await playHash({ source: '# unread: Ghosts are <b>shy</b>.\ntitle: "Haunted"\ngrid: 4x4\nsudoku()' })));
  await expect(dialog).toContainText(/Haunted.*Unread.*Ghosts are <b>shy<\/b>/);
  await press(dialog, "Close");

  await page
    .getByLabel("Puzzle file")
    .setInputFiles({ name: "grid.txt", mimeType: "text/plain", buffer: Buffer.from("\ufeff1..4\r\n.4..\r\n....\r\n....", "utf16le") });
  await expect(dialog).toContainText("4×4");
  await press(dialog, "Close");

  await open(`https://sigh.github.io/Interactive-Sudoku-Solver/?q=${encodeURIComponent(".Shape~4x4.Thermo~R1C1~R1C2~R1C3")}`);
  await press(dialog, "Edit");
  await expectSource(page, "thermo([r1c1, r1c2, r1c3])");
});

test("a new puzzle takes sizes as people say them, and names the field that is wrong", async ({ studio, page }) => {
  await studio.open();
  await page.getByRole("button", { name: "New puzzle" }).click();
  await page.getByLabel("Size").fill("6 by 6");
  await page.getByLabel("Digits").fill("0-5");
  await page.getByLabel("Boxes").fill("wide");
  await press(page, "Create");
  await expect(page.getByRole("dialog")).toContainText("Boxes:");
  await page.getByLabel("Boxes").fill("3 x 2");
  await press(page, "Create");
  for (const line of ["grid: 6x6", "digits: 0..5", "boxes: 3x2"]) await expectSource(page, line);
  await page.goBack();
  await expect(page.getByRole("link", { name: /Draft, just now/ })).toHaveCount(1);
});

test("generating can be stopped, and gives a unique puzzle, which is kept", { tag: "@core" }, async ({ studio, page }) => {
  await studio.open();
  await page.getByRole("button", { name: "Generate" }).click();
  const dialog = page.getByRole("dialog");
  const choose = async (name) =>
    dialog.getByLabel("Template").selectOption(await dialog.getByRole("option", { name }).first().getAttribute("value"));
  await choose(/Radiation.*9/);
  await dialog.getByLabel("Difficulty").selectOption("Moderate");
  await dialog.getByLabel("Seed").fill("1");
  await press(dialog, "Generate");
  await press(dialog, "Stop");
  await expect(dialog).toContainText("Stopped");

  await choose(/tunnelling.*4/i);
  await dialog.getByLabel("Difficulty").selectOption("Any without chains");
  await press(dialog, "Generate");
  await press(dialog, "Edit");
  await expect(verdict(page)).toContainText("Unique");
  await page.goBack();
  await expect(page.getByRole("link", { name: /Draft, just now/ })).toHaveCount(1);

  await page.getByRole("button", { name: "Generate" }).click();
  await choose(/tunnelling.*4/i);
  await press(dialog, "Generate");
  await press(dialog, "Play");
  await expect(page.getByRole("grid")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("link", { name: /played, just now/ })).toHaveCount(1);
});
