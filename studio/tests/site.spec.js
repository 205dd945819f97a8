// The self-contained page, from each of the three places that make it.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, siteFolder, test } from "./harness.js";
import { binary } from "./program.js";
import { complaints, enter, holds, typeRows } from "./puzzles.js";
import { downloaded, press, set } from "./setting.js";

const title = "</script><b>Tiny</b> $& 'quoted'";
const rule = `rule less(a: Cell, b: Cell) { require digit(a) < digit(b) else "{a} is not below {b}" }\n`;
const puzzle = `title: "${title}"\ngrid: 4x4\nsudoku()\ngivens({r1c1: 1, r2c3: 2, r3c4: 3, r4c2: 4})\nless(r1c2, r1c3)\n`;

async function openFromDisk(page, path) {
  await page.goto(pathToFileURL(path).href);
  await expect(page).toHaveTitle(`${title} · Ninefold`);
  await holds(page, "r1c1", "given 1");
}

test("the program makes a page that checks, hints and remembers, offline", { tag: "@site" }, async ({ studio, page }) => {
  writeFileSync(join(studio.folder, "mine.nine"), rule);
  writeFileSync(join(studio.folder, "tiny.nine"), `import "mine.nine"\n${puzzle}`);
  execFileSync(binary, ["convert", "tiny.nine", "--to", "html", "--site", siteFolder, "-o", "tiny.html"], { cwd: studio.folder });
  const fetched = [];
  page.on("request", (request) => !/^(data|blob):|tiny\.html$/.test(request.url()) && fetched.push(request.url()));
  await openFromDisk(page, join(studio.folder, "tiny.html"));

  await press(page, "Hint");
  await expect(page.getByRole("heading", { name: "Where to look" })).toBeVisible();
  await enter(page, "r1c2", "3");
  await enter(page, "r1c3", "2");
  await expect(complaints(page)).toContainText("r1c2 is not below r1c3");
  await page.reload();
  await holds(page, "r1c2", "3");
  await typeRows(page, ["1234", "4321", "2143", "3412"]);
  await expect(page.getByRole("dialog", { name: "Solved" })).toBeVisible();
  expect(fetched).toEqual([]);
});

test("Set exports such a page", { tag: "@core" }, async ({ studio, page }, { project }) => {
  if (project.name === "server") await studio.restart(["--site", siteFolder]);
  await set(studio, page, puzzle + rule);
  await press(page, "Export");
  await page.getByRole("radio", { name: "Playable page" }).check();
  writeFileSync(join(studio.folder, "tiny.html"), await downloaded(page));
  await openFromDisk(page, join(studio.folder, "tiny.html"));
});
