import assert from "node:assert/strict";
import { test } from "node:test";
import { beginStroke } from "../../src/play/strokes.js";
import { toolsFor } from "../../src/play/tools.js";
import { edited } from "../../src/play/work.js";
import { gridOf, marksOf } from "./support.js";

const grid = gridOf(4, { horizontal: true });

const toolOf = (layer) => toolsFor({ digits: [], blanks: { possible: [] }, layers: [{ name: "it", ...layer }] }, grid, () => false)[4];
const tools = { path: { ...toolOf({ kind: "path", steps: grid.neighbourPairs() }), sheet: "path" } };

function drag(kind, marks, start, ...points) {
  const tool = typeof kind === "string" ? (tools[kind] ?? { kind, sheet: kind }) : kind;
  const stroke = beginStroke(grid, marks, tool, grid.spot(...start), 1);
  for (const point of points) stroke.move(grid.spot(...point));
  return stroke.edits();
}

test("a path crosses the wrap, and going back takes a step away", () => {
  assert.deepEqual(drag("path", marksOf(), [350, 50], [450, 50], [450, 150], [450, 50]), [["path", "r1c1 r1c4", 1]]);
});

test("a path that cuts a corner still goes by whole steps, while the pen may go diagonally", () => {
  assert.deepEqual(
    drag("path", marksOf(), [50, 50], [150, 150]).map(([, place]) => place),
    ["r1c1 r1c2", "r1c2 r2c2"],
  );
  assert.deepEqual(drag("pen", marksOf(), [50, 50], [102, 98], [150, 150]), [["pen", "r1c1 r2c2", 1]]);
});

test("a drag that starts on a line erases, and draws nothing", () => {
  assert.deepEqual(drag("path", marksOf(["path", "r1c1 r1c2", 1]), [50, 50], [150, 50], [250, 50]), [
    ["path", "r1c1 r1c2", null],
  ]);
});

test("a border that starts in the middle of an edge covers all of it", () => {
  assert.deepEqual(drag("regions", marksOf(), [100, 50], [100, 100], [100, 200]), [
    ["regions", "r1c1 r1c2", 0],
    ["regions", "r2c1 r2c2", 0],
  ]);
});

test("only the pen draws on the rim", () => {
  assert.deepEqual(drag("pen", marksOf(), [0, 0], [100, 0]), [["pen-edge", "r1c1 up", 1]]);
  assert.deepEqual(drag("regions", marksOf(), [0, 0], [100, 0]), []);
});

test("a tap goes from shaded to unshaded to clear, while a drag paints unless all is painted", () => {
  const states = [marksOf(), marksOf(["shading", "r1c1", 1]), marksOf(["shading", "r1c1", 0])];
  assert.deepEqual(
    states.map((marks) => drag("shading", marks, [50, 50])[0][2]),
    [1, 0, null],
  );
  const across = (marks) => drag("shading", marks, [50, 50], [-50, 50]);
  assert.deepEqual(across(states[1]), [
    ["shading", "r1c1", 1],
    ["shading", "r1c4", 1],
  ]);
  assert.deepEqual(
    across(marksOf(...across(states[1]))).map(([, , mark]) => mark),
    [null, null],
  );
});

test("a wall on a wrapping edge has one name from either side", () => {
  const walls = toolOf({ kind: "choice", pick: "walls", form: "places", items: ["r1c4.5"] });
  for (const x of [3, 397]) assert.deepEqual(drag(walls, marksOf(), [x, 50]), [["layer:it", "r1c4.5", 1]]);
});

test("borders place a piece only once nothing smaller could be meant, and a new piece removes those in its way", () => {
  const items = [["r1c1"], ["r1c1", "r2c1"], ["r2c1", "r3c1"]];
  const pieces = toolOf({ kind: "choice", pick: "shapes", form: "areas", items });
  const placed = (marks) => [...marks.get("layer:it").keys()].filter((place) => place.startsWith("="));
  let marks = marksOf();
  const make = (...points) => (marks = edited(marks, drag(pieces, marks, ...points)));
  make([0, 0], [0, 100], [0, 200], [100, 200], [100, 100], [100, 0]);
  assert.deepEqual(placed(marks), []);
  assert.deepEqual(placed(make([50, 150])), ["= r1c1 r2c1"]);
  assert.deepEqual(placed(make([50, 100])), ["= r1c1"]);
  assert.deepEqual(placed(make([50, 50], [50, 150])), ["= r1c1 r2c1"]);
  assert.deepEqual(placed(make([50, 150], [50, 250])), ["= r2c1 r3c1"]);
});

test("a drag from corner to corner means the rectangle, though its first cell is a shape too", () => {
  const pieces = toolOf({ kind: "choice", pick: "shapes", form: "areas", items: [["r1c1"], ["r1c1", "r1c2", "r2c1", "r2c2"]] });
  assert.deepEqual(drag(pieces, marksOf(), [50, 50], [150, 150]), [["layer:it", "= r1c1 r1c2 r2c1 r2c2", 1]]);
});
