// Works out which of a layer's shapes a player means: by dragging over its cells, or by drawing its borders.

import { directions } from "../board/grid.js";
import { itemsOf, itemsWith, pairPlace, placesWith } from "../board/sheets.js";
import { cycled, enter, picked } from "./moves.js";
import { edited, layerSheet, sheetOf } from "./work.js";

/** @import { Cell } from "../api/protocol.js" */
/** @import { Grid } from "../board/grid.js" */
/** @import { Choice, Item, Sheet } from "../board/sheets.js" */
/** @import { MarkEdit, Marks } from "./work.js" */

/** @type {(layer: Choice, cells: Cell[]) => Item | undefined} */
function shapeOn(layer, cells) {
  const wanted = new Set(cells);
  return itemsOf(layer).find(({ places }) => places.length === wanted.size && places.every((cell) => wanted.has(cell)));
}

/** @type {(grid: Grid, cell: Cell) => Cell[]} */
const neighbours = (grid, cell) => directions.flatMap(([down, right]) => grid.step(cell, down, right) ?? []);

/** @type {(grid: Grid, start: Cell, mayPass: (from: Cell, to: Cell) => boolean) => Cell[]} */
function reached(grid, start, mayPass) {
  const found = new Set([start]);
  for (const cell of found) for (const next of neighbours(grid, cell)) if (mayPass(cell, next)) found.add(next);
  return [...found];
}

/**
 * The shape that borders and placed pieces leave round a free cell, if it is one, with some border round it and none within.
 * @type {(grid: Grid, layer: Choice, sheet: Sheet, cell: Cell) => Item | undefined}
 */
export function enclosedShape(grid, layer, sheet, cell) {
  const taken = new Set(itemsWith(layer, sheet, 1).flatMap(({ places }) => places));
  const isBorder = (/** @type {Cell} */ a, /** @type {Cell} */ b) => sheet.get(pairPlace(a, b)) === 0;
  const room = taken.has(cell) ? [] : reached(grid, cell, (from, to) => !taken.has(to) && !isBorder(from, to));
  const isDrawn = room.some((own) => neighbours(grid, own).some((other) => isBorder(own, other)));
  const shape = isDrawn ? shapeOn(layer, room) : undefined;
  return shape?.places.every((own) => sheet.get(own) !== 0 && shape.places.every((other) => !isBorder(own, other))) ? shape : undefined;
}

/** The smallest rectangle round some cells. @type {(grid: Grid, cells: Cell[]) => Cell[]} */
function rectangleRound(grid, cells) {
  const points = cells.map((cell) => grid.origin(cell));
  const [least, most] = [Math.min, Math.max].map((end) => [0, 1].map((axis) => end(...points.map((point) => point[axis]))));
  return grid.cells.filter((cell) => grid.origin(cell).every((at, axis) => at >= least[axis] && at <= most[axis]));
}

/** @type {WeakMap<Choice, boolean>} */
const rectangular = new WeakMap();

/** @type {(grid: Grid, layer: Choice) => boolean} */
function hasOnlyRectangles(grid, layer) {
  if (!rectangular.has(layer))
    rectangular.set(layer, itemsOf(layer).every(({ places }) => rectangleRound(grid, places).length === places.length));
  return rectangular.get(layer) === true;
}

/**
 * Places a piece, in place of what was marked within it.
 * @type {(marks: Marks, layer: Choice, shape: Item) => MarkEdit[]}
 */
function placing(marks, layer, { key, places }) {
  const name = layerSheet(layer.name);
  const within = [...sheetOf(marks, name).keys()].filter((place) => place.split(" ").every((cell) => places.includes(cell)));
  return [...within.map((place) => /** @type {MarkEdit} */ ([name, place, null])), ...picked(marks, layer, [[name, key, 1]])];
}

/**
 * What a tap on a cell, or a drag over several, does. Cells that make no shape yet are marked, to be added to.
 * @param {Grid} grid
 * @param {Marks} marks
 * @param {Choice} layer
 * @param {Cell[]} cells
 * @param {0 | 1} mark 0 crosses the cells out
 * @returns {MarkEdit[]}
 */
export function pieceEdits(grid, marks, layer, cells, mark) {
  const name = layerSheet(layer.name);
  const [sheet, isTap] = [sheetOf(marks, name), cells.length === 1];
  const plain = isTap ? cycled(marks, name, cells, mark) : enter({ marks, givens: {} }, name, cells, mark);
  const tapped = isTap && itemsWith(layer, sheet, 1).findLast(({ places }) => places.includes(cells[0]));
  if (tapped) return [[name, tapped.key, null]];
  if (mark === 0 || plain[0]?.[2] !== 1) return plain;

  const marked = [...placesWith(sheet, 1).singles, ...cells];
  const spanned = hasOnlyRectangles(grid, layer) ? rectangleRound(grid, cells) : cells;
  const touching = reached(grid, cells[0], (_, to) => marked.includes(to));
  const readings = [cells, spanned, touching, marked].filter((reading) => cells.every((cell) => reading.includes(cell)));
  const shape =
    (isTap && enclosedShape(grid, layer, sheet, cells[0])) || readings.map((reading) => shapeOn(layer, reading)).find(Boolean);
  if (!shape) return plain;
  return sheet.get(shape.key) === 1 ? [[name, shape.key, null]] : placing(marks, layer, shape);
}

/**
 * Borders that are drawn or erased, with the pieces that they close, cut or open.
 * @type {(grid: Grid, marks: Marks, layer: Choice, borders: MarkEdit[]) => MarkEdit[]}
 */
export function withPieces(grid, marks, layer, borders) {
  const name = layerSheet(layer.name);
  const isBroken = (/** @type {Item} */ { places }) =>
    borders.some(([, place, mark]) => place.split(" ").filter((cell) => places.includes(cell)).length === (mark === 0 ? 2 : 1));
  /** @type {MarkEdit[]} */
  const edits = itemsWith(layer, sheetOf(marks, name), 1).filter(isBroken).map(({ key }) => [name, key, null]);
  edits.push(...borders);
  for (const cell of new Set(borders.flatMap(([, place, mark]) => (mark === 0 ? place.split(" ") : [])))) {
    const now = edited(marks, edits);
    const shape = enclosedShape(grid, layer, sheetOf(now, name), cell);
    // A room that could hold a smaller shape may yet be divided, so it waits for a tap.
    const isWhole = shape && !itemsOf(layer).some((other) => other !== shape && other.places.every((own) => shape.places.includes(own)));
    if (isWhole) edits.push(...placing(now, layer, shape));
  }
  return edits;
}
