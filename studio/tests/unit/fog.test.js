import assert from "node:assert/strict";
import { test } from "node:test";
import { fairComplaints, foggedCells, hiddenClues } from "../../src/play/fog.js";
import { gridOf } from "./support.js";

test("a right digit lights its 3×3, round a wrapping edge too", () => {
  const puzzle = { fog: { lit: ["r4c4"], triggers: [], outside: [] }, givens: {} };
  const fogged = foggedCells(gridOf(4, { horizontal: true }), puzzle, ["r2c1"]);
  assert.deepEqual(fogged, ["r1c3", "r2c3", "r3c3", "r4c1", "r4c2", "r4c3"]);
});

test("a trigger needs all its cells, and replaces the 3×3", () => {
  const puzzle = { fog: { lit: [], triggers: [{ when: ["r1c1", "r1c2"], cells: ["r2c2"] }], outside: [] }, givens: {} };
  assert.equal(foggedCells(gridOf(2), puzzle, ["r1c1"]).length, 4);
  assert.deepEqual(foggedCells(gridOf(2), puzzle, ["r1c1", "r1c2"]), ["r1c1", "r1c2", "r2c1"]);
});

test("a complaint is made only if the player could have made it", () => {
  const puzzle = {
    clues: [
      { index: 0, cells: ["r1c1", "r1c4"] },
      { index: 1, cells: ["r1c1", "r1c2", "r1c3"] },
      { index: 2, cells: [] },
    ],
    scene: {
      items: [
        { clue: 0, depth: "grid" },
        { clue: 1, depth: "under" },
      ],
    },
  };
  const isFair = (clue, cells, message = "") =>
    fairComplaints([{ clue, cells, message }], puzzle, new Set(["r1c3", "r1c4"]), { r1c1: 1, r1c2: 2, r1c3: 1 })
      .length === 1;
  assert.equal(isFair(0, ["r1c1", "r1c3"]), true, "a repeat of the player's own digits");
  assert.equal(isFair(0, ["r1c2", "r1c4"]), false, "a clash with a hidden given");
  assert.equal(isFair(1, ["r1c1", "r1c2"]), false, "the lit part of a hidden clue");
  assert.equal(isFair(2, ["r1c1", "r1c2"]), true, "a rule for the whole grid, in the light");
  assert.equal(isFair(2, ["r1c2", "r1c3"]), false, "the lack of a dot, in the fog");
  assert.equal(isFair(2, ["r1c1"], "it sees r1c4"), false, "a hidden cell named in the words alone");
});

test("fog beyond the grid hides the clues that stand there, until any of its triggers fires", () => {
  const outside = [["r1c1"], ["r1c2", "r2c2"]].map((when) => ({ row: 0, column: 1, when }));
  const puzzle = {
    fog: { lit: gridOf(2).cells, triggers: [], outside },
    givens: {},
    clues: ["r1c1", "r1c1", "r1c1", "r2c1"].map((cell, index) => ({ index, cells: [cell] })),
    scene: {
      items: [
        { clue: 0, kind: "text", x: 50, y: -40, depth: "over" },
        { clue: 1, kind: "text", x: -40, y: 50, depth: "over" },
      ],
    },
  };
  const after = (right) => foggedCells(gridOf(2), puzzle, right);
  assert.deepEqual([["r1c2"], ["r1c1"], ["r1c2", "r2c2"]].map(after), [["r0c1"], [], []]);
  assert.deepEqual(gridOf(2).origin("r0c1"), [0, -100]);
  const hidden = hiddenClues(puzzle, new Set(["r0c1"])).map(({ index }) => index);
  assert.deepEqual(hidden, [0, 2]);
});
