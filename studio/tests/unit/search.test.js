import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { searchRules } from "../../src/set/search.js";

const folder = new URL("../../../rules/examples/", import.meta.url);
const entries = readdirSync(folder).map((file) => ({
  rule: { name: file.replace(".nine", ""), topic: "", wording: "", example: readFileSync(new URL(file, folder), "utf8") },
}));
const found = (query) => searchRules(entries, query).map(({ rule }) => rule.name);

test("rules are found by what setters call them", () => {
  const firsts = {
    cage: "cage",
    "Killer cages": "cage",
    "German whispers": "whisper",
    antiknight: "anti_knight",
    "non-consecutive": "nonconsecutive",
    "X-sums": "x_sum",
    irregular: "jigsaw",
    Schrödinger: "schrodinger_cells",
    "renban line": "renban",
  };
  for (const [query, name] of Object.entries(firsts)) assert.equal(found(query)[0], name, query);
  assert.deepEqual(found("kropki").sort(), ["all_dots_given", "black_dot", "white_dot"]);
});

test("an empty search finds all, and nonsense none", () => {
  assert.equal(found(" ").length, entries.length);
  assert.deepEqual(found("zzz"), []);
});
