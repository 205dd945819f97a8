import assert from "node:assert/strict";
import { test } from "node:test";
import { Placement } from "../../src/set/placing/placement.js";
import { titled } from "../../src/set/placing/prompt.js";
import { readValue, sampleOf, showValue } from "../../src/set/placing/values.js";

const [int, bool, cell, direction, text] = ["int", "bool", "cell", "direction", "text"].map((kind) => ({ kind }));
const list = (item) => ({ kind: "list", item });
const map = (key, value) => ({ kind: "map", key, value });

/** A parameter is its type, or `[type, default]`. A step is cells to stroke, "next", or keys after a "=". */
function place(parameters, steps, written) {
  const described = Object.entries(parameters).map(([name, given]) => {
    const [type, usual = null] = [given].flat();
    return { name, type, optional: usual === "none", default: usual };
  });
  const placement = new Placement({ name: "any", parameters: described }, written);
  for (const step of steps) {
    if (step === "next") placement.next();
    else if (step === "Backspace") placement.press(step);
    else if (step.startsWith("=")) for (const key of step.slice(1)) placement.press(key);
    else placement.stroke({ cells: step.split(" ") });
  }
  return placement.arguments;
}

test("a drag makes a list at once, and clicks wait for the end", () => {
  const line = { line: list(cell) };
  assert.deepEqual(place(line, ["r1c1 r2c2 r2c3"]), { line: ["r1c1", "r2c2", "r2c3"] });
  assert.equal(place(line, ["r1c1", "r5c5"]), null);
  assert.deepEqual(place(line, ["r1c1", "r5c5", "r1c1", "r3c3", "r4c4", "Backspace", "next"]), { line: ["r5c5", "r3c3"] });
  assert.equal(place(line, ["next"]), null);
});

test("typed digits fill the next number, and erasing them brings back its default", () => {
  const cage = { cells: list(cell), total: [int, "none"] };
  assert.deepEqual(place(cage, ["r1c1 r1c2", "=17"]), { cells: ["r1c1", "r1c2"], total: 17 });
  assert.deepEqual(place(cage, ["r1c1 r1c2", "=-3"]), { cells: ["r1c1", "r1c2"], total: -3 });
  assert.deepEqual(place(cage, ["r1c1 r1c2", "=2.5", "Backspace"]), { cells: ["r1c1", "r1c2"], total: 2 });
  assert.deepEqual(place({ ...cage, over: [int, "none"] }, ["r1c1 r1c2", "=7", "next", "=3"]), { cells: ["r1c1", "r1c2"], total: 7 });
  assert.deepEqual(place(cage, ["r1c1 r1c2", "=7", "Backspace"]), { cells: ["r1c1", "r1c2"] });
  assert.deepEqual(place({ at: cell, low: int, high: int }, ["r1c1", "=2", "next", "=11"]), { at: "r1c1", low: 2, high: 11 });
  assert.deepEqual(place({ at: cell, digits: list(int) }, ["r1c1", "=1,2 13"]), { at: "r1c1", digits: [1, 2, 13] });
});

test("one drag gives two cells, a cell and a direction, or a cell and a list", () => {
  assert.deepEqual(place({ a: cell, b: cell }, ["r2c2 r1c2"]), { a: "r2c2", b: "r1c2" });
  assert.deepEqual(place({ at: cell, seen: list(cell) }, ["r1c1 r1c2 r1c3"]), { at: "r1c1", seen: ["r1c2", "r1c3"] });
  const beam = { at: cell, energy: int, toward: direction };
  assert.equal(place(beam, ["r3c3 r2c4"]), null);
  assert.deepEqual(place(beam, ["r3c3 r2c4", "=4"]), { at: "r3c3", energy: 4, toward: "up_right" });
  assert.deepEqual(place(beam, ["r3c3", "=4", "r3c1"]), { at: "r3c3", energy: 4, toward: "left" });
});

test("a line drawn out of a clicked bulb leaves the bulb out", () => {
  const arrow = { bulb: list(cell), line: list(cell) };
  assert.deepEqual(place(arrow, ["r1c1", "r1c1 r1c2 r1c3"]), { bulb: ["r1c1"], line: ["r1c2", "r1c3"] });
});

test("groups and maps grow and shrink, and may be left empty", () => {
  const maze = { start: cell, dots: list(list(cell)), clues: map(cell, int) };
  assert.deepEqual(place(maze, ["r1c1"]), { start: "r1c1", dots: [], clues: { entries: [] } });
  const steps = ["r1c1", "r1c2 r1c3", "r2c2 r2c3", "r1c3 r1c2", "next", "r3c3", "=12", "r4c4", "=5", "r3c3", "Backspace"];
  assert.deepEqual(place(maze, steps), { start: "r1c1", dots: [["r2c2", "r2c3"]], clues: { entries: [["r4c4", 5]] } });
  assert.deepEqual(place({ signs: map(cell, direction) }, ["r2c2 r3c2"]), { signs: { entries: [["r2c2", "down"]] } });
});

test("a clue from the source takes no key until a parameter is picked", () => {
  const written = { cells: { code: "rows.first" } };
  assert.deepEqual(place({ cells: list(cell), total: [int, "none"] }, ["r1c1 r1c2", "=5"], written), written);
});

test("every type reads back what it shows", () => {
  for (const type of [int, bool, cell, direction, text, list(cell), list(list(int)), map(cell, int), map(cell, list(int))]) {
    const value = readValue(type, sampleOf(type));
    assert.notEqual(value, undefined, sampleOf(type));
    assert.equal(showValue(type, value), sampleOf(type));
  }
  assert.deepEqual(readValue(map(cell, list(int)), "R1C1: 1, 2, r1c2: 3"), { entries: [["r1c1", [1, 2]], ["r1c2", [3]]] });
  for (const typed of ["", "1.", "1/0", "one", "1 2"]) assert.equal(readValue(int, typed), undefined);
  assert.deepEqual(["-1.5", "1/3"].map((typed) => readValue(int, typed)), [-1.5, { code: "1/3" }]);
  assert.equal(readValue(list(cell), "r1c1 7"), undefined);
});

test("a name becomes a heading", () => {
  assert.deepEqual(["white_dot", "all_xv_given", "x_sum"].map(titled), ["White dot", "All XV given", "X sum"]);
});
