import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { packPuzzle, unpackPuzzle } from "../../src/app/link.js";
import { readProgress, writeProgress } from "../../src/play/progress.js";
import { numbersOn } from "../../src/play/work.js";

const sample = JSON.parse(readFileSync(new URL("../samples/progress-1.json", import.meta.url), "utf8"));

test("the frozen sample of version 1 loads, redoes, and is written back the same but for its version", () => {
  const progress = readProgress(sample);
  assert.deepEqual(JSON.parse(JSON.stringify({ ...writeProgress(progress), updated: sample.updated })), { ...sample, version: 2 });
  progress.work.seek(2);
  assert.deepEqual(numbersOn(progress.work.marks, "digit"), { r1c2: 2, r1c3: 3 });
});

test("newer progress is told from damaged progress", () => {
  assert.throws(() => readProgress({ version: 3 }), /newer Ninefold/);
  const faults = [
    { done: 3 },
    { marks: { centre: { r1c1: 4 } } },
    { moves: [[["digit"]]] },
    { seconds: "soon" },
    { marks: null },
  ];
  for (const saved of ["text", ...faults.map((fault) => ({ ...sample, ...fault }))])
    assert.throws(() => readProgress(saved), /damaged/);
});

const backend = { request: async (op, { source }) => ({ source: `${op}: ${source}` }) };

test("only a link of version 1 is upgraded", async () => {
  const link = await packPuzzle("sudoku()");
  assert.equal(await unpackPuzzle(backend, link), "sudoku()");
  assert.equal(await unpackPuzzle(backend, link.replace(/^2/, "1")), "upgrade: sudoku()");
});

test("a link of version 1 opens, also when mail has broken it or put a full stop after it", async () => {
  const link = "1.eJwrySzJSbVSUDq3TImruDQlP7tUQ5MLAFXyBzU";
  for (const text of [link, `${link.slice(0, 9)}\r\n ${link.slice(9)}).`])
    assert.equal(await unpackPuzzle(backend, text), 'upgrade: title: "Φ"\nsudoku()\n');
  await assert.rejects(unpackPuzzle(backend, link.slice(0, -3)), /cut short/);
  await assert.rejects(unpackPuzzle(backend, await packPuzzle(" ".repeat(17 << 20))), /limit of 16 MB/);
});

