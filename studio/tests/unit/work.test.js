import assert from "node:assert/strict";
import { test } from "node:test";
import { answerOf, closingEdits } from "../../src/play/answer.js";
import { Clock } from "../../src/play/clock.js";
import { enter, erase } from "../../src/play/moves.js";
import { Typing } from "../../src/play/typing.js";
import { Work, edited, numbersOn } from "../../src/play/work.js";
import { gridOf, marksOf } from "./support.js";

test("a new move ends what could be redone, and an idle one is no move", () => {
  const work = new Work();
  for (const digit of [1, 2, 2]) work.make([["digit", "r1c1", digit]]);
  assert.equal(work.done, 2);
  work.seek(1);
  work.make([["digit", "r1c2", 3]]);
  work.seek(9);
  assert.deepEqual(
    work.history().map((marks) => numbersOn(marks, "digit")),
    [{}, { r1c1: 1 }, { r1c1: 1, r1c2: 3 }],
  );
});

test("a mark goes into all cells unless all have it, and digits and givens take none", () => {
  const position = { marks: marksOf(["centre", "r1c1", [5]], ["digit", "r1c3", 1]), givens: { r1c4: 2 } };
  assert.deepEqual(enter(position, "centre", ["r1c1", "r1c2"], 5), [
    ["centre", "r1c1", [5]],
    ["centre", "r1c2", [5]],
  ]);
  assert.deepEqual(enter(position, "centre", ["r1c1", "r1c3", "r1c4"], 5), [["centre", "r1c1", null]]);
});

test("erasing takes the tool's own kind first, and a cell's lines with it", () => {
  const position = { marks: marksOf(["digit", "r1c1", 1], ["layer:path", "r1c1 r1c2", 1]), givens: {} };
  assert.deepEqual(erase(position, "layer:path", ["r1c1"]), [["layer:path", "r1c1 r1c2", null]]);
  assert.deepEqual(erase(position, "colour", ["r1c1"]), [["digit", "r1c1", null]]);
});

test("an answer has digits and layers, and no scratch marks", () => {
  const grid = gridOf(2, {}, [{ name: "x", height: 1, width: 2, cells: ["x[1]", "x[2]"] }]);
  const layers = [
    { name: "way", kind: "path", steps: grid.neighbourPairs() },
    { name: "wall", kind: "shading" },
    { name: "x", kind: "extra" },
  ];
  const scratch = [
    ["centre", "r2c2", [1]],
    ["pen", "r1c1 r2c1", 1],
    ["layer:way", "r2c1 r2c2", 0],
  ];
  const marks = marksOf(
    ["digit", "r1c2", 0],
    ["digit", "x[2]", 2],
    ["layer:way", "r1c1 r1c2", 1],
    ["layer:way", "r1c1", 0],
    ...scratch,
  );
  assert.deepEqual(answerOf(grid, layers, { marks, givens: { r1c1: 1 } }), {
    digits: [1, 0, null, null],
    layers: { x: [null, 2], way: { on: [], off: [], steps: [["r1c1", "r1c2"]] } },
  });
  const closed = answerOf(grid, layers, { marks: edited(marks, closingEdits(grid, layers, marks)), givens: {} });
  assert.deepEqual(closed.layers.way.off, ["r2c1", "r2c2"]);
  assert.deepEqual(closed.layers.wall.unshaded, grid.cells);
});

test("two keys are one number only if they come quickly and there is such a number", () => {
  const choices = ["1", "2", "7", "12"];
  const typing = new Typing();
  const pressed = [
    ["1", 0],
    ["2", 100],
    ["1", 200],
    ["7", 300],
    ["1", 400],
    ["2", 5000],
  ].map(([key, now]) => typing.press(key, choices, now));
  assert.deepEqual(
    pressed.map(({ typed }) => typed),
    ["1", "12", "1", "7", "1", "2"],
  );
  assert.deepEqual(
    pressed.map(({ continues }) => continues),
    [false, true, false, false, false, false],
  );
});

test("the clock counts only while it runs", () => {
  let now = 0;
  const clock = new Clock(() => now);
  for (const isRunning of [true, false, true]) {
    clock.run(isRunning);
    now += 2000;
  }
  assert.equal(clock.seconds, 4);
});
