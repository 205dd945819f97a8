import assert from "node:assert/strict";
import { test } from "node:test";
import { listDrafts, readDraft } from "../../src/set/drafts.js";
import { playablePage } from "../../src/share/files.js";

const first = { version: 1, source: "sudoku()\n", name: "Sketch", file: null, stamp: null, updated: 1 };
const kept = { "draft-old": first, "draft-new": { ...first, version: 3 }, "draft-damaged": { version: 1, source: 7 } };
const backend = { request: async (_, fields) => fields, store: { all: async () => Object.entries(kept).map(([key, value]) => ({ key, value })) } };

test("a draft of version 1 loads, a newer one says so, and neither hides the others", async () => {
  assert.deepEqual((await listDrafts(backend)).map(({ key, source }) => [key, source]), [["draft-old", "sudoku()\n"]]);
  await assert.rejects(readDraft(backend, "new"), /newer Ninefold/);
});

test("a playable page holds its source exactly, whatever that says", () => {
  const source = 'title: "</script><!-- $& $\' \\"NINEFOLD_PUZZLE\\""';
  const page = playablePage('<script>"NINEFOLD_PUZZLE"</script>', source);
  assert.equal(JSON.parse(/^<script>([^<]*)<\/script>$/.exec(page)[1]), source);
});
