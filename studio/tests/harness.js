// The `studio` fixture: a running studio with data of its own. An error in the page fails the test.

import { test as base, expect } from "@playwright/test";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { playHash } from "../src/app/link.js";
import { startProgram, studioFolder } from "./program.js";
import { serveFolders } from "./static-host.js";

export { expect };

/** Waits until the store has all that the page has written. */
export const sent = (page) =>
  expect.poll(() => page.evaluate(() => Object.keys(localStorage).filter((name) => name.startsWith("ninefold-")))).toEqual([]);

export const siteFolder = resolve(process.env.NINEFOLD_SITE ?? join(studioFolder, "../target/site"));

/** Serves the static site, and not from the root. */
async function startSite() {
  if (!existsSync(siteFolder)) throw new Error(`There is no site in ${siteFolder}. Run \`cargo xtask site\`.`);
  const host = await serveFolders({ sudoku: siteFolder });
  return { url: `${host.url}sudoku/`, stop: host.close };
}

export const test = base.extend({
  studio: async ({ page }, use, { project }) => {
    const faults = [];
    const others = [];
    page.context().on("weberror", (fault) => faults.push(fault.error().stack));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));

    const folder = await mkdtemp(join(tmpdir(), "ninefold-studio-"));
    let host = await (project.name === "site" ? startSite() : startProgram(folder));
    const studio = {
      folder,
      get url() {
        return host.url;
      },
      open: (hash = "#/") => page.goto(host.url + hash),
      async play(source) {
        await studio.open(await playHash({ source }));
        await expect(page.getByRole("grid")).toBeVisible();
      },
      /** A page that shares this one's store and no more: a tab of the site, or else one of another run of the program. */
      async otherWindow(hash, args = []) {
        const other = project.name === "site" ? host : await startProgram(folder, args);
        if (other !== host) others.push(other);
        const tab = await page.context().newPage();
        await tab.goto(other.url + hash);
        return tab;
      },
      /** Kills the program, as a crash would. */
      stop: () => host.stop(),
      /** Starts it again with the same data, on another port unless one is given. */
      async restart(args = [], port = 0) {
        const next = port ? null : await startProgram(folder, args);
        await host.stop();
        host = next ?? (await startProgram(folder, args, port));
      },
    };

    await use(studio);
    for (const each of [host, ...others]) await each.stop();
    await rm(folder, { recursive: true, force: true });
    expect(faults).toEqual([]);
  },
});
