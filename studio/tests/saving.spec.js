import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "./harness.js";
import { append, editor, expectSource, press, set, verdict } from "./setting.js";

const plain = 'title: "Sketch"\ngrid: 4x4\nsudoku()\n';

test("a draft survives a reload, is offered on the start page, and can be deleted", async ({ studio, page }) => {
  await set(studio, page, plain);
  await append(page, "odd(r1c1) # half typ");
  await expect(page).toHaveURL(/#\/set\/\w+$/);
  await page.reload();
  await expectSource(page, "odd(r1c1) # half typ");

  await studio.open();
  await page.getByRole("link", { name: /Sketch/ }).click();
  await expectSource(page, "odd(r1c1)");
  await page.goBack();
  await page.getByRole("button", { name: /Delete the draft/ }).click();
  await press(page, "Delete");
  await expect(page.getByText("Your puzzles")).toBeHidden();
});

test("a draft that is open in two tabs keeps the work of both", async ({ studio, page, context }) => {
  await set(studio, page, plain);
  await append(page, "odd(r1c1)\n");
  await expect(page).toHaveURL(/#\/set\/\w+$/);
  const shared = page.url();
  const other = await context.newPage();
  await other.goto(shared);
  await append(other, "even(r2c2)\n");
  await expect(page).not.toHaveURL(shared);
  await append(page, "even(r3c3)\n");
  await other.reload();
  await expectSource(other, "odd(r1c1) even(r2c2)");
  await page.reload();
  await expectSource(page, "odd(r1c1) even(r3c3)");
});

test("a file that changed on disk is never overwritten unasked", { tag: "@server" }, async ({ studio, page }) => {
  const path = join(studio.folder, "sketch.nine");
  const onDisk = (file = path) => expect.poll(() => readFile(file, "utf8").catch(() => null));
  await writeFile(path, plain);
  await studio.restart([path]);
  await studio.open("");
  await append(page, "odd(r1c1)\n");
  await page.keyboard.press("ControlOrMeta+s");
  await onDisk().toBe(`${plain}odd(r1c1)\n`);

  async function collide(mine, theirs, choice) {
    await append(page, mine);
    await writeFile(path, theirs);
    await press(page, "Save");
    await expect(page.getByRole("dialog")).toContainText("changed on disk");
    await onDisk().toBe(theirs);
    await press(page, choice);
  }
  await collide("# mine\n", `${plain}# theirs\n`, "Take theirs");
  await expect(editor(page)).not.toContainText("mine");
  await collide("# mine\n", `${plain}# again\n`, "Keep mine");
  await onDisk().toBe(`${plain}# theirs\n# mine\n`);
  await collide("# more\n", plain, "Save a copy");
  await press(page.getByRole("dialog", { name: "Save as" }), "Save");
  await onDisk(join(studio.folder, "sketch-copy.nine")).toBe(`${plain}# theirs\n# mine\n# more\n`);
  await onDisk().toBe(plain);
});

test("unsaved changes to a file are offered back after a crash", { tag: "@server" }, async ({ studio, page }) => {
  const path = join(studio.folder, "sketch.nine");
  await writeFile(path, plain);
  await studio.restart([path]);
  await studio.open("");
  await expect(verdict(page)).toContainText("Several");
  const kept = page.waitForResponse((response) => response.url().endsWith("/store") && response.request().postData().includes("odd(r1c1)"));
  await append(page, "odd(r1c1)\n");
  await (await kept).finished();

  await studio.restart([path]);
  await studio.open("");
  await press(page, "Restore them");
  await expectSource(page, "odd(r1c1)");
  await press(page, "Save");
  await expect.poll(() => readFile(path, "utf8")).toBe(`${plain}odd(r1c1)\n`);
});

test("the printed address opens only the command line's file, not one saved since", { tag: "@server" }, async ({ studio, page }) => {
  await page.request.post(`${studio.url}files`, { data: { op: "save_as", name: "later", source: "sudoku()\n" } });
  await page.goto(studio.url);
  await expect(page.getByRole("button", { name: "New puzzle" })).toBeVisible();
  await expect(page.getByText("later.nine").first()).toBeVisible();
});
