import assert from "node:assert/strict";
import { test } from "node:test";
import { onDarkPaper } from "../../src/board/colour.js";
import { stepData } from "../../src/board/overlays.js";
import { dotBox } from "../../src/board/scene.js";
import { gridOf } from "./support.js";

test("cells are neighbours across a wrapping edge only", () => {
  const grid = gridOf(4, { horizontal: true });
  assert.deepEqual(grid.direction("r2c4", "r2c1"), [0, 1]);
  assert.equal(grid.adjacent("r4c2", "r1c2"), false);
  assert.equal(grid.spot(-50, 150).cell, "r2c4");
  assert.deepEqual(grid.spot(395, 50).edge, ["r1c4", "r1c1"]);
  assert.equal(grid.spot(50, -50).cell, null);
});

test("a step across the wrap is a stub on each side", () => {
  assert.equal(stepData(gridOf(4, { horizontal: true }), "r1c4", "r1c1"), "M350,50l50 0M50,50l-50 0");
  assert.equal(stepData(gridOf(4, { horizontal: true }), "r1.5c1.5", "r1.5c4.5"), "M100,100l-100 0");
});

test("the cursor goes round the edges, and reaches every extra cell", () => {
  assert.equal(gridOf(4).next("r1c1", -1, 0), "r4c1");
  const extras = [{ name: "x", height: 2, width: 1, cells: ["x[1]", "x[2]"] }];
  const grid = gridOf(2, {}, extras, { "x[1]": [250, 250], "x[2]": [250, 350] });
  assert.equal(grid.next("r1c2", 0, 1), "x[1]");
  assert.equal(grid.next("x[1]", 1, 0), "x[2]");
  assert.equal(grid.position(grid.next("x[1]", 0, -1)) === null, false);
});

test("a hole has no cell and no digit, and only the edges that touch a cell", () => {
  const grid = gridOf(3, {}, [], {}, ["r1c2"]);
  assert.equal(grid.next("r1c1", 0, 1), "r1c3");
  assert.deepEqual(grid.byCell([1, 5, 3]), { r1c1: 1, r1c3: 3 });
  assert.deepEqual([0.5, 1.5].map((row) => grid.placeAt({ row, column: 2 })), [null, "r1.5c2"]);
});

test("the dark theme swaps light for dark, but finds the dots that must keep their colour", () => {
  assert.deepEqual(onDarkPaper([255, 255, 255]), [28, 33, 45]);
  const [red, green, blue] = onDarkPaper([255, 220, 220]);
  assert.ok(red < 90 && red > green && red > blue);
  const ring = (size) => ({
    kind: "path",
    data: `M0 0C${size} 0 ${size} ${size} 0 ${size}Z`,
    fill: [255, 255, 255, 255],
    stroke: [0, 0, 0, 255],
  });
  assert.deepEqual(dotBox(ring(24)), { left: 0, top: 0, right: 24, bottom: 24 });
  assert.equal(dotBox(ring(80)), null);
});
