// The grid as it stands after each step of an explanation.

import { editsOf, holdsDigits } from "./answer.js";
import { edited, layerSheet } from "./work.js";

/** @import { Cell, Description, Step } from "../api/protocol.js" */
/** @import { Grid } from "../board/grid.js" */
/** @import { Edit, Marks } from "./work.js" */

/** Candidates are pencilled in while a step works on them, and for good once they are this few. */
const fewCandidates = 4;

/**
 * @param {Grid} grid
 * @param {Pick<Description, "digits" | "layers">} puzzle
 * @param {Step[]} steps
 * @returns {Marks[]} the marks after each step
 */
export function replay(grid, puzzle, steps) {
  /** @type {Map<Cell, number[]>} */
  const candidates = new Map();
  const paths = puzzle.layers.filter(({ kind }) => kind === "path" || kind === "loop").map(({ name }) => layerSheet(name));
  /** @type {Marks} */
  let marks = new Map();

  return steps.map(({ changes, follows }) => {
    /** @type {Edit[]} */
    const pencilled = [];
    /** @type {Edit[]} */
    const workedOn = [];
    for (const change of [...changes, ...follows].filter((each) => holdsDigits(grid, each))) {
      const [cell] = change.cells;
      const left = (candidates.get(cell) ?? puzzle.digits).filter((digit) => !change.removed.includes(digit));
      candidates.set(cell, left);
      if (left.length <= Math.min(fewCandidates, puzzle.digits.length / 2)) pencilled.push(["centre", cell, left]);
      else if (changes.includes(change)) workedOn.push(["centre", cell, left]);
    }
    // Everywhere that a path does not go would bury the grid in crosses, so only this step's own are shown.
    const isCross = (/** @type {Edit} */ [sheet, , mark]) => mark === 0 && paths.includes(sheet);
    marks = edited(marks, [...pencilled, ...editsOf(grid, [...changes, ...follows]).filter((edit) => !isCross(edit))]);
    return edited(marks, [...workedOn.filter(([, cell]) => !marks.get("centre")?.has(cell)), ...editsOf(grid, changes).filter(isCross)]);
  });
}
