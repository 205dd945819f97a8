// What lies wholly under the fog stays out of the page, where the browser's search and a copy of the text would find it.

import { side } from "./grid.js";
import { pathExtents } from "./scene.js";

/** @import { Cell, Item } from "../api/protocol.js" */
/** @import { Grid } from "./grid.js" */

/** What reaches no further than this beyond the grid's edge belongs to the cells inside. */
const overhang = 40;

/** @type {OffscreenCanvasRenderingContext2D | undefined} */
let ruler;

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
  const squares = rows.flatMap((row) => columns.map((column) => grid.name(row, column))).filter((square) => !grid.holes.has(square));
  return squares.length > 0 && squares.every((square) => fogged.has(square));
}

/**
 * From where to where an item reaches, across and down.
 * @param {Item} item
 */
function extents(item) {
  if (item.kind === "path") {
    const rim = item.stroke ? item.width / 2 : 0;
    return pathExtents(item).map(([from, to]) => [from - rim, to + rim]);
  }
  ruler ??= /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  ruler.font = `500 ${item.size}px ${getComputedStyle(document.body).fontFamily}`;
  const { width } = ruler.measureText(item.text);
  const left = -width * { start: 0, middle: 0.5, end: 1 }[item.anchor];
  const place = new DOMMatrix().translate(item.x, item.y).rotate(item.angle);
  const corners = [left, left + width].flatMap((x) => [-0.4, 0.4].map((share) => place.transformPoint({ x, y: share * item.size })));
  return [corners.map(({ x }) => x), corners.map(({ y }) => y)].map((all) => [Math.min(...all), Math.max(...all)]);
}
