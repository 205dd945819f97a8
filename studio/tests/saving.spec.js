import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { clickCell } from "./board.js";
import { expect, sent, test } from "./harness.js";
import { append, chooseRule, downloaded, editor, expectSource, press, set, verdict } from "./setting.js";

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

test("a draft that is changed in two windows keeps the work of both", { tag: "@core" }, async ({ studio, page }) => {
  await set(studio, page, plain);
  await append(page, "odd(r1c1)\n");
  await sent(page);
  const other = await studio.otherWindow(new URL(page.url()).hash);
  await append(other, "even(r2c2)\n");
  await sent(other);
  await append(page, "even(r3c3)\n");
  await expect(page.getByText("Both versions are kept")).toBeVisible();
  await other.reload();
  await expectSource(other, "odd(r1c1) even(r2c2)");
  await page.reload();
  await expectSource(page, "odd(r1c1) even(r3c3)");
  await press(page, "Open the other");
  await expectSource(page, "odd(r1c1) even(r2c2)");
  await studio.open();
  await expect(page.getByRole("link", { name: /Sketch/ })).toHaveCount(2);
});

test("a draft that has changed since it was listed is not deleted, and an open one comes back", { tag: "@core" }, async ({ studio, page }) => {
  await set(studio, page, plain);
  await append(page, "odd(r1c1)\n");
  await sent(page);
  const other = await studio.otherWindow("#/");
  await other.getByRole("button", { name: /Delete the draft/ }).click();
  await append(page, "odd(r2c2)\n");
  await sent(page);
  await press(other, "Delete");
  await expect(other.getByText("changed in another window since")).toBeVisible();

  await other.reload();
  await other.getByRole("button", { name: /Delete the draft/ }).click();
  await press(other, "Delete");
  await expect(other.getByText("Your puzzles")).toBeHidden();
  await page.reload();
  await expectSource(page, "odd(r1c1) odd(r2c2)");
});

test("a second run on the same file leaves the first one's draft alone", { tag: "@server" }, async ({ studio, page }) => {
  const path = join(studio.folder, "sketch.nine");
  await writeFile(path, plain);
  await studio.restart([path]);
  await studio.open("");
  await append(page, "odd(r1c1)\n");
  await sent(page);
  const other = await studio.otherWindow("", [path]);
  await press(other, "Leave them");
  await append(other, "even(r2c2)\n");
  await press(other, "Save");
  await expect(other.getByText("sketch.nine · saved")).toBeVisible();
  await other.getByRole("link", { name: "Ninefold: start page" }).click();
  await other.getByRole("link", { name: /Unsaved changes/ }).click();
  await expectSource(other, "sudoku() odd(r1c1)");
});

test("a value typed in a clue's form is saved, and survives leaving the form in any way", { tag: "@core" }, async ({ studio, page }, { project }) => {
  const source = `${plain}cage([r1c1, r1c2], 3)\ncage([r4c1, r4c2], 7)\n`;
  const path = join(studio.folder, "sketch.nine");
  async function saved() {
    const keys = () => page.keyboard.press("ControlOrMeta+s");
    if (project.name === "site") return String(await downloaded(page, keys));
    await Promise.all([page.waitForResponse(/\/files$/), keys()]);
    return readFile(path, "utf8");
  }
  async function type(name, total) {
    await expect(verdict(page)).not.toContainText("Checking");
    await clickCell(page, name);
    await page.getByLabel("total", { exact: true }).fill(total);
  }
  if (project.name === "server") {
    await writeFile(path, source);
    await studio.restart([path]);
  }
  await studio.open();
  await (project.name === "server" ? page.getByRole("link", { name: /sketch.nine/ }).click() : set(studio, page, source));

  await type("r1c1", "4");
  expect(await saved()).toContain("cage([r1c1, r1c2], 4)");
  await page.getByLabel("total", { exact: true }).fill("four");
  expect(await saved()).toContain("cage([r1c1, r1c2], 4)");
  await expect(page.getByText("form is not saved")).toBeVisible();

  await page.getByLabel("total", { exact: true }).fill("5");
  await clickCell(page, "r3c3");
  await expectSource(page, "cage([r1c1, r1c2], 5)");
  await type("r4c1", "6");
  await page.goBack();
  await page.getByRole("link", { name: /Draft|Unsaved changes/ }).click();
  await expectSource(page, "cage([r1c1, r1c2], 5) cage([r4c1, r4c2], 6)");

  await chooseRule(page, "thermo");
  await clickCell(page, "r2c2");
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).accept();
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
  await append(page, "odd(r1c1)\n");
  await sent(page);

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
