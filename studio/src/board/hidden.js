// What lies wholly under the fog stays out of the page, where the browser's search and a copy of the text would find it.

import { side } from "./grid.js";
import { pathExtents } from "./scene.js";

/** @import { Cell, Item } from "../api/protocol.js" */
/** @import { Grid } from "./grid.js" */

/** What reaches no further than this beyond the grid's edge belongs to the cells inside. */
const overhang = 40;

/**
 * @param {Grid} grid
 * @param {Item} item
 * @param {Set<Cell>} fogged
 */
export function isHidden(grid, item, fogged) {
  if (fogged.size === 0 || item.depth === "grid") return false;
  const [columns, rows] = extents(item).map(([from, to], axis) => {
    const end = [grid.width, grid.height][axis] * side;
    const isWithin = from >= -overhang && to <= end + overhang && to > 0 && from < end;
    const [first, last] = (isWithin ? [Math.max(from, 0), Math.min(to, end)] : [from, to]).map((at) => at / side);
    return Array.from({ length: Math.min(Math.ceil(last) - Math.floor(first), 100) }, (_, index) => Math.floor(first) + index + 1);
  });
  return rows.length * columns.length > 0 && rows.every((row) => columns.every((column) => fogged.has(grid.name(row, column))));
}

/**
 * From where to where an item reaches, across and down. For text, it is a generous guess.
 * @param {Item} item
 */
function extents(item) {
  if (item.kind === "text") {
    const width = item.size * 0.7 * item.text.length;
    if (item.angle !== 0) return [item.x, item.y].map((at) => [at - width, at + width]);
    const left = item.x - width * { start: 0, middle: 0.5, end: 1 }[item.anchor];
    return [
      [left, left + width],
      [item.y - item.size * 0.4, item.y + item.size * 0.4],
    ];
  }
  const rim = item.stroke ? item.width / 2 : 0;
  return pathExtents(item).map(([from, to]) => [from - rim, to + rim]);
}
