// Turns the pointer's moves into strokes.
import { directions, side } from "../../board/grid.js";
import { highlight, trail } from "../../board/overlays.js";
import { midway } from "../../board/places.js";
import { Trail, lengthTo, nearestCorner, nearestEdge } from "../../board/trails.js";
import { svg } from "../../ui/dom.js";
import { directionOf } from "./values.js";

/** @import { Cell } from "../../api/protocol.js" */
/** @import { Board } from "../../board/board.js" */
/** @import { Grid, Point, Spot } from "../../board/grid.js" */
/** @import { Gesture } from "../../board/pointer.js" */
/** @import { Placement, Stroke } from "./placement.js" */

/** @typedef {Placement["zones"]} Zones */

/** How near an edge or a corner a click must be to mean it. */
export const NEAR = 22;

/** @type {(length: number) => number} */
export const toLine = (length) => Math.abs(length - Math.round(length / side) * side);

/**
 * The stroke that enters the grid from a spot beside it.
 * @type {(grid: Grid, spot: Spot, down: number, right: number) => Stroke | null}
 */
function entering(grid, { row, column }, down, right) {
  const clamp = (/** @type {number} */ place, /** @type {number} */ count) => Math.max(0, Math.min(place, count + 1));
  const cell = grid.name(clamp(row, grid.height) + down, clamp(column, grid.width) + right);
  return grid.has(cell) ? { cells: [cell], direction: directionOf(down, right) } : null;
}

/**
 * From a hole, that is towards the nearest cell beside it.
 * @type {(grid: Grid, spot: Spot) => readonly [number, number]}
 */
function inward(grid, spot) {
  const { row, column } = spot;
  if (!grid.holes.has(grid.name(row, column))) return [Number(row < 1) - Number(row > grid.height), Number(column < 1) - Number(column > grid.width)];
  const length = (/** @type {readonly number[]} */ [down, right]) => lengthTo(spot, { row: row + down, column: column + right });
  return directions.filter(([down, right]) => grid.at(row + down, column + right)).sort((a, b) => length(a) - length(b))[0] ?? [0, 0];
}

/** @type {(grid: Grid, spot: Spot) => boolean} */
const isOutside = (grid, spot) => inward(grid, spot).some(Boolean) && !(spot.cell && !grid.position(spot.cell));

/**
 * What a click there means, and the point that it snaps to.
 * @type {(grid: Grid, spot: Spot, zones: Zones) => (Stroke & {point?: Point}) | null}
 */
export function clickAt(grid, spot, zones) {
  const { x, y, cell, edge, corner } = spot;
  const middle = /** @type {Point} */ ([(spot.column - 0.5) * side, (spot.row - 0.5) * side]);
  if (zones.lines) {
    const place = grid.placeAt(lengthTo(spot, nearestCorner(spot)) <= NEAR ? nearestCorner(spot) : nearestEdge(spot));
    return place ? { cells: [place] } : null;
  }
  if (zones.outside && isOutside(grid, spot)) return entering(grid, spot, ...inward(grid, spot));
  if (!cell) return null;
  if (zones.corner && Math.hypot(toLine(x), toLine(y)) <= NEAR) {
    const round = [0, 1].flatMap((down) => [0, 1].flatMap((right) => grid.at(corner.row + down, corner.column + right) ?? []));
    if (new Set(round).size === 4) return { cells: round, point: [corner.column * side, corner.row * side] };
  }
  if (zones.edge && edge && Math.min(toLine(x), toLine(y)) <= NEAR) {
    const [down = 0, right = 0] = grid.direction(...edge) ?? [];
    const cells = down + right > 0 ? edge : edge.toReversed();
    return { cells, point: [middle[0] + (right * side) / 2, middle[1] + (down * side) / 2] };
  }
  return { cells: [cell] };
}

/**
 * @param {Board} board
 * @param {() => Zones} zones
 * @param {(stroke: Stroke) => void} onStroke
 * @returns {Gesture}
 */
export function placing(board, zones, onStroke) {
  /** @type {{first: Spot, last: Spot, cells: Cell[], moved: boolean, lines: Trail}} */
  let drag;

  /** @type {() => Stroke | null} */
  function stroke() {
    const { first, last, cells, moved } = drag;
    const { grid } = board;
    const edges = zones().lines ? drag.lines.legs().flatMap((leg) => grid.placeAt(midway(...leg)) ?? []) : [];
    if (edges.length > 0) return { cells: edges };
    if (!moved || zones().lines) return clickAt(grid, first, zones());
    const [down, right] = [last.row - first.row, last.column - first.column];
    if (zones().outside && isOutside(grid, first)) {
      const angle = (Math.round(Math.atan2(down, right) / (Math.PI / 4)) * Math.PI) / 4;
      return entering(grid, first, Math.round(Math.sin(angle)), Math.round(Math.cos(angle))) ?? clickAt(grid, first, zones());
    }
    return cells.length > 0 ? { cells, direction: directionOf(down, right) } : null;
  }

  /** @type {(stroke: (Stroke & {point?: Point}) | null, isDrag: boolean) => void} */
  function preview(stroke, isDrag) {
    const { cells = [], point } = stroke ?? {};
    const dot = point && svg("circle", { class: "snap", cx: point[0], cy: point[1], r: 13 });
    board.paint("stroke", "top", [
      svg("g", { opacity: 0.55 }, highlight(board.grid, cells, "accent")),
      isDrag && !zones().lines && trail(board.grid, cells),
      dot,
    ]);
  }

  return {
    start(spot) {
      drag = { first: spot, last: spot, cells: spot.cell ? [spot.cell] : [], moved: false, lines: new Trail(spot, { onLines: true }) };
      board.selection.set([], spot.cell ?? board.selection.cursor);
      preview(stroke(), false);
    },
    move(spot) {
      drag.lines.move(spot);
      // A click on an edge may slip across it, and is still a click.
      drag.moved ||=
        Math.hypot(spot.x - drag.first.x, spot.y - drag.first.y) > NEAR &&
        (spot.row !== drag.first.row || spot.column !== drag.first.column);
      if (spot.central) drag.last = spot;
      if (spot.cell && spot.central && !drag.cells.includes(spot.cell)) drag.cells.push(spot.cell);
      preview(stroke(), drag.moved);
    },
    end(event) {
      const made = event.type === "pointercancel" ? null : stroke();
      preview(null, false);
      if (made) onStroke(made);
    },
    hover: (spot) => preview(spot && clickAt(board.grid, spot, zones()), false),
  };
}
