// Which clue a click means.
import { side } from "../../board/grid.js";
import { NEAR, clickAt, toLine } from "./gesture.js";

/** @import { Cell, Clue, Description } from "../../api/protocol.js" */
/** @import { Grid, Spot } from "../../board/grid.js" */

/**
 * The clues on all of these cells, smallest first. One that covers the grid is no more here than anywhere.
 * @type {(puzzle: Description, cells: Cell[]) => Clue[]}
 */
export function cluesOn({ clues, height, width, holes }, cells) {
  const isLocal = (/** @type {Clue} */ clue) => clue.cells.length < height * width - holes.length || Object.keys(clue.arguments).length > 0;
  const found = clues.filter((clue) => cells.length > 0 && isLocal(clue) && cells.every((cell) => clue.cells.includes(cell)));
  return found.sort((a, b) => a.cells.length - b.cells.length);
}

/**
 * The likeliest first.
 * @type {(puzzle: Description, grid: Grid, spot: Spot) => Clue[]}
 */
export function cluesAt(puzzle, grid, spot) {
  const labels = puzzle.scene.items.flatMap((item) => {
    const isHit =
      item.kind === "text" && Math.hypot(item.x - spot.x, item.y - spot.y) < Math.max(item.size * 0.8, spot.cell ? 0 : side / 2);
    return isHit ? puzzle.clues.filter(({ index }) => index === item.clue) : [];
  });
  const zones = { edge: true, corner: true, outside: false, lines: false };
  const between = clickAt(grid, spot, zones)?.cells ?? [];
  const isOnLine = [spot.x, spot.y].some((length) => toLine(length) <= NEAR);
  const line = isOnLine ? (clickAt(grid, spot, { ...zones, lines: true })?.cells ?? []) : [];
  return [...new Set([...labels.reverse(), ...[line, between, spot.cell ? [spot.cell] : []].flatMap((places) => cluesOn(puzzle, places))])];
}

/** @type {(puzzle: Description | null | undefined, offset: number | null) => Clue | undefined} */
export const clueAround = (puzzle, offset) => puzzle?.clues.find(({ from, to }) => offset !== null && from <= offset && offset <= to);
