// The grid as it stands after each step of an explanation.

import { numberOf } from "../board/sheets.js";
import { editsOf, holdsDigits, isCross } from "./answer.js";
import { edited } from "./work.js";

/** @import { Cell, Change, Description, Step } from "../api/protocol.js" */
/** @import { Grid } from "../board/grid.js" */
/** @import { MarkEdit, Marks } from "./work.js" */

/** Candidates are pencilled in while a step works on them, and for good once they are this few. */
const fewCandidates = 4;

/**
 * @param {Grid} grid
 * @param {Pick<Description, "digits" | "layers" | "blanks">} puzzle
 * @param {Step[]} steps
 * @returns {Marks[]} the marks after each step
 */
export function replay(grid, puzzle, steps) {
  /** @type {Map<Cell, number[]>} */
  const candidates = new Map();
  /** @type {Marks} */
  let marks = new Map();
  /** Those of wide numbers, which come one by one. @type {Change[]} */
  const figures = [];

  return steps.map(({ changes, follows }) => {
    /** @type {MarkEdit[]} */
    const pencilled = [];
    /** @type {MarkEdit[]} */
    const workedOn = [];
    for (const change of [...changes, ...follows].filter((each) => holdsDigits(grid, each))) {
      const [cell] = change.cells;
      const all = puzzle.blanks.possible.includes(cell) ? [...puzzle.digits, grid.blank] : puzzle.digits;
      const left = (candidates.get(cell) ?? all).filter((digit) => change.removed.every((gone) => numberOf(grid, gone) !== digit));
      candidates.set(cell, left);
      if (left.length <= Math.min(fewCandidates, puzzle.digits.length / 2)) pencilled.push(["centre", cell, left]);
      else if (changes.includes(change)) workedOn.push(["centre", cell, left]);
    }
    const lasting = [...changes, ...follows].filter((change) => !isCross(puzzle.layers, change));
    marks = edited(marks, [...pencilled, ...editsOf(grid, puzzle.layers, [...figures, ...lasting])]);
    figures.push(...lasting.filter(({ unit }) => unit));
    return edited(marks, [...workedOn, ...editsOf(grid, puzzle.layers, changes)]);
  });
}
