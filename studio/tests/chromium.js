// The system's Chromium, cut off from everything but 127.0.0.1. Playwright's own browsers are never downloaded.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const folders = (process.env.PATH ?? "").split(delimiter);
const executablePath =
  process.env.NINEFOLD_CHROMIUM ??
  names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
if (!executablePath) throw new Error("No Chromium is on PATH. Install one, or set NINEFOLD_CHROMIUM to its program.");

export const launchOptions = {
  executablePath,
  args: [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-gpu",
  ],
};
