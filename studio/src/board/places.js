// Cells, edges and corners by name. An edge or a corner has halves in its name: r1.5c3 lies between r1c3 and r2c3.

/** @import { Cell } from "../api/protocol.js" */

/** @typedef {{row: number, column: number}} Stop Where a place lies. Beyond a wrapping edge the count goes on. */

/** Finds the places that a text names. */
export const placeNames = /\br\d+(?:\.5)?c\d+(?:\.5)?(?!\w)/g;

/**
 * Null for an extra cell.
 * @param {Cell} place
 * @returns {Stop | null}
 */
export function locate(place) {
  const [, row, column] = /^r(-?\d+(?:\.5)?)c(-?\d+(?:\.5)?)$/i.exec(place) ?? [];
  return row ? { row: Number(row), column: Number(column) } : null;
}

/** @param {Cell} place */
export function kindOf(place) {
  return /** @type {const} */ (["cell", "edge", "corner"])[place.split(".5").length - 1];
}

/**
 * The squares that a place is or touches, whether the grid has them or not.
 * @param {Cell} place
 */
export function squaresAt(place) {
  const at = locate(place);
  if (!at) return [place];
  const beside = (/** @type {number} */ line) => [...new Set([Math.floor(line), Math.ceil(line)])];
  return beside(at.row).flatMap((row) => beside(at.column).map((column) => `r${row}c${column}`));
}

/** @type {(a: Stop, b: Stop) => Stop} */
export const midway = (a, b) => ({ row: (a.row + b.row) / 2, column: (a.column + b.column) / 2 });

/** @type {(a: Stop, b: Stop) => number} */
export const distance = (a, b) => Math.abs(a.row - b.row) + Math.abs(a.column - b.column);

/**
 * What lies on either hand of an edge, and then the corners at its ends.
 * @param {Stop} edge
 */
export function partsOf({ row, column }) {
  const [stacked, abreast] = [
    [-0.5, 0.5].map((by) => ({ row: row + by, column })),
    [-0.5, 0.5].map((by) => ({ row, column: column + by })),
  ];
  return Number.isInteger(row) ? { hands: abreast, ends: stacked } : { hands: stacked, ends: abreast };
}
