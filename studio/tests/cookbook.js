// The cookbook's puzzles, and their solutions as the program prints them.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { binary } from "./program.js";

const text = readFileSync(new URL("../../docs/cookbook.md", import.meta.url), "utf8");

/** The source under that heading. */
export function recipe(heading) {
  return /```nine.*\n([^]*?)```/.exec(text.split(`### ${heading}\n`)[1])[1];
}

export function solutionOf(source) {
  return JSON.parse(execFileSync(binary, ["solve", "--json", "-"], { input: source, encoding: "utf8" }));
}
