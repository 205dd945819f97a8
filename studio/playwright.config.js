import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/chromium.js";

export default defineConfig({
  testDir: "tests",
  testMatch: "*.spec.js",
  workers: 1,
  forbidOnly: true,
  // Generous, so that a busy machine fails nothing. No test waits for a fixed time.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  reporter: "list",
  use: { launchOptions, viewport: { width: 1366, height: 768 }, reducedMotion: "reduce", actionTimeout: 45_000 },
  // The same tests on `ninefold studio` and on the static site, but for those tagged with the other's name.
  projects: [
    { name: "server", grepInvert: /@site/ },
    { name: "site", grepInvert: /@server/ },
  ],
});
