// What the fog hides, and which complaints can be made without giving it away.

import { side } from "../board/grid.js";
import { placeNames, squaresAt } from "../board/places.js";

/** @import { Breach, Cell, Description } from "../api/protocol.js" */
/** @import { Grid } from "../board/grid.js" */

/**
 * The fogged cells, and then the fogged squares beyond the grid, which are named like cells.
 * @param {Grid} grid
 * @param {Pick<Description, "fog" | "givens">} puzzle
 * @param {Cell[]} right the cells in which the player has entered the right digit
 */
export function foggedCells(grid, { fog, givens }, right) {
  if (!fog) return [];
  const entered = new Set(right);
  const around = (/** @type {Cell} */ cell) =>
    [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => grid.step(cell, down, across)));
  const fires = (/** @type {{when: Cell[]}} */ { when }) =>
    when.some((cell) => entered.has(cell)) && when.every((cell) => entered.has(cell) || cell in givens);
  const square = (/** @type {{row: number, column: number}} */ { row, column }) => grid.name(row, column);
  const lit = new Set([
    ...fog.lit,
    ...(fog.triggers.length > 0 ? fog.triggers.filter(fires).flatMap(({ cells }) => cells) : right.flatMap(around)),
    ...fog.outside.filter(fires).map(square),
  ]);
  return [...grid.cells, ...new Set(fog.outside.map(square))].filter((cell) => !lit.has(cell));
}

/**
 * The clues that reach into the fog. The grid's own lines are never hidden, so a clue that draws only those is not one.
 * A clue that is not drawn by its rule may stand on any square beside its cells.
 * @param {Pick<Description, "clues" | "scene" | "fog">} puzzle
 * @param {Set<Cell>} fogged
 */
export function hiddenClues(puzzle, fogged) {
  const depths = depthsByClue(puzzle);
  const outside = (puzzle.fog?.outside ?? []).filter(({ row, column }) => fogged.has(`r${row}c${column}`));
  const beside = new Set(
    outside.flatMap(({ row, column }) =>
      [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => `r${row + down}c${column + across}`)),
    ),
  );
  const labelled = new Set(
    puzzle.scene.items.flatMap((item) =>
      item.kind === "text" && outside.some((at) => at.row === place(item.y) && at.column === place(item.x))
        ? [item.clue]
        : [],
    ),
  );
  return puzzle.clues.filter(
    ({ index, cells }) =>
      depths.get(index) !== "grid" &&
      cells.flatMap(squaresAt).some((cell) => fogged.has(cell) || (beside.has(cell) && (labelled.has(index) || !depths.has(index)))),
  );
}

/** The row or the column in which a coordinate lies. @param {number} length */
function place(length) {
  return Math.floor(length / side) + 1;
}

/**
 * For each clue that draws, the one depth at which it does, or "several".
 * @param {Pick<Description, "scene">} puzzle
 */
export function depthsByClue({ scene }) {
  /** @type {Map<number | null, string>} */
  const depths = new Map();
  for (const { clue, depth } of scene.items)
    depths.set(clue, (depths.get(clue) ?? depth) === depth ? depth : "several");
  return depths;
}

/**
 * The complaints that a player could have made from what is on show. Part of a clue is not enough: two lit cells of a
 * thermometer would tell where its bulb is.
 * @param {Breach[]} broken
 * @param {Pick<Description, "clues" | "scene" | "fog">} puzzle
 * @param {Set<Cell>} fogged
 * @param {Record<Cell, number>} digits those on show
 */
export function fairComplaints(broken, puzzle, fogged, digits) {
  if (fogged.size === 0) return broken;
  const hidden = new Set(hiddenClues(puzzle, fogged).map(({ index }) => index));
  return broken.filter(({ clue, cells, message }) => {
    const named = [...new Set([...cells, ...(message.match(placeNames) ?? [])].flatMap(squaresAt))];
    if ((clue !== null && hidden.has(clue)) || named.length === 0) return false;
    const isRepeat = named.length > 1 && named.every((cell) => cell in digits && digits[cell] === digits[named[0]]);
    return isRepeat || named.every((cell) => !fogged.has(cell));
  });
}
