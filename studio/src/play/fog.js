// What the fog hides, and which complaints can be made without giving it away.

/** @import { Breach, Cell, Description } from "../api/protocol.js" */
/** @import { Grid } from "../board/grid.js" */

/**
 * @param {Grid} grid
 * @param {Pick<Description, "fog" | "givens">} puzzle
 * @param {Cell[]} right the cells in which the player has entered the right digit
 */
export function foggedCells(grid, { fog, givens }, right) {
  if (!fog) return [];
  const entered = new Set(right);
  const around = (/** @type {Cell} */ cell) =>
    [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => grid.step(cell, down, across)));
  const fired = fog.triggers.filter(
    ({ when }) => when.some((cell) => entered.has(cell)) && when.every((cell) => entered.has(cell) || cell in givens),
  );
  const lit = new Set([
    ...fog.lit,
    ...(fog.triggers.length > 0 ? fired.flatMap(({ cells }) => cells) : right.flatMap(around)),
  ]);
  return grid.cells.filter((cell) => !lit.has(cell));
}

/**
 * The clues that reach into the fog. The grid's own lines are never hidden, so a clue that draws only those is not one.
 * @param {Pick<Description, "clues" | "scene">} puzzle
 * @param {Set<Cell>} fogged
 */
export function hiddenClues(puzzle, fogged) {
  const depths = depthsByClue(puzzle);
  return puzzle.clues.filter(
    ({ index, cells }) => depths.get(index) !== "grid" && cells.some((cell) => fogged.has(cell)),
  );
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
 * @param {Pick<Description, "clues" | "scene">} puzzle
 * @param {Set<Cell>} fogged
 * @param {Record<Cell, number>} digits those on show
 */
export function fairComplaints(broken, puzzle, fogged, digits) {
  if (fogged.size === 0) return broken;
  const hidden = new Set(hiddenClues(puzzle, fogged).map(({ index }) => index));
  return broken.filter(({ clue, cells, message }) => {
    const named = [...new Set([...cells, ...(message.match(/\br\d+c\d+\b/g) ?? [])])];
    if ((clue !== null && hidden.has(clue)) || named.length === 0) return false;
    const isRepeat = named.length > 1 && named.every((cell) => cell in digits && digits[cell] === digits[named[0]]);
    return isRepeat || named.every((cell) => !fogged.has(cell));
  });
}
