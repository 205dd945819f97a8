import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ConnectionError } from "../../src/api/errors.js";
import { patientStore } from "../../src/api/patient-store.js";
import { packPuzzle, unpackPuzzle } from "../../src/app/link.js";
import { readProgress, writeProgress } from "../../src/play/progress.js";
import { numbersOn } from "../../src/play/work.js";

const sample = JSON.parse(readFileSync(new URL("../samples/progress-1.json", import.meta.url), "utf8"));

test("the frozen sample of version 1 loads, redoes, and is written back the same", () => {
  const progress = readProgress(sample);
  assert.deepEqual(JSON.parse(JSON.stringify(writeProgress(progress))), sample);
  progress.work.seek(2);
  assert.deepEqual(numbersOn(progress.work.marks, "digit"), { r1c2: 2, r1c3: 3 });
});

test("newer progress is told from damaged progress", () => {
  assert.throws(() => readProgress({ version: 2 }), /newer Ninefold/);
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

test("a link of version 1 opens, also when mail has broken it or put a full stop after it", async () => {
  const link = "1.eJwrySzJSbVSUDq3TImruDQlP7tUQ5MLAFXyBzU";
  for (const text of [link, `${link.slice(0, 9)}\r\n ${link.slice(9)}).`])
    assert.equal(await unpackPuzzle(text), 'title: "Φ"\nsudoku()\n');
  await assert.rejects(unpackPuzzle(link.slice(0, -3)), /cut short/);
  await assert.rejects(unpackPuzzle(await packPuzzle(" ".repeat(17 << 20))), /limit of 16 MB/);
});

/** A server that can go away, and a browser's storage that outlives a page. */
function setting() {
  const held = new Map();
  const server = {
    isUp: true,
    get: async (key) => held.get(key) ?? null,
    async set(key, value) {
      if (!server.isUp) throw new ConnectionError();
      held.set(key, value);
    },
  };
  const local = Object.create({
    setItem: (name, text) => (local[name] = text),
    removeItem: (name) => delete local[name],
  });
  return { held, server, local, openPage: () => patientStore({ onChange() {} }, server, local) };
}

test("a write that the server missed is sent by the next page, unless a later one is there", async () => {
  const { held, server, local, openPage } = setting();
  server.isUp = false;
  const store = openPage();
  for (const key of ["a", "b"]) await store.set(key, { updated: 5 });
  server.isUp = true;
  held.set("b", { updated: 6 });
  assert.deepEqual(await openPage().get("b"), { updated: 6 });
  assert.deepEqual(held.get("a"), { updated: 5 });
  assert.deepEqual(Object.keys(local), []);
});
