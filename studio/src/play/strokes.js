// What a drag with the shading, path, region or pen tool changes. Nothing here knows of the page.

import { directions, side } from "../board/grid.js";
import { enter } from "./moves.js";
import { sideNames } from "./tools.js";
import { edgePlace, markAt } from "./work.js";

/** @import { Cell } from "../api/protocol.js" */
/** @import { Grid, Spot } from "../board/grid.js" */
/** @import { Tool } from "./tools.js" */
/** @import { MarkEdit, Marks } from "./work.js" */

/**
 * @typedef {object} Stroke
 * @property {(spot: Spot) => void} move
 * @property {() => MarkEdit[]} edits What it does if it ends now.
 * @property {() => boolean} isUnderWay False while it may yet be either a tap or a line.
 */
/** @typedef {{row: number, column: number}} Stop A cell or a corner. Beyond a wrapping edge the count goes on. */

/** How near a corner a drag must pass to catch it. */
const cornerReach = 30;

/**
 * @param {Grid} grid
 * @param {Marks} marks
 * @param {Tool} tool
 * @param {Spot} start
 * @param {0 | 1} first the mark that an empty cell gets first
 * @returns {Stroke}
 */
export function beginStroke(grid, marks, tool, start, first) {
  if (tool.kind === "shading") return painting(grid, marks, tool, start, first);
  const [dx, dy] = [start.x - (start.column - 0.5) * side, start.y - (start.row - 0.5) * side].map(Math.abs);
  const isOnEdge = Math.max(dx, dy) > side * 0.38;
  const isAlong = tool.kind !== "path" && (isOnEdge || dx + dy > side * 0.56 || !start.cell);
  const line = isAlong ? alongEdges(grid, start) : betweenCentres(grid, start, tool.kind === "pen");
  const [sheet, mark] = isAlong ? edgeInk(tool) : [tool.sheet, 1];

  function tap() {
    if (!isAlong && !isOnEdge)
      return start.cell && tool.kind !== "regions" ? cycled(marks, sheet, [start.cell], first) : [];
    const [from, to] = nearestSide(start);
    return sideEdits(marks, tool, sidePlace(grid, from, to));
  }

  const edits = () => (line.hasMoved() ? toggled(marks, sheet, line.places(), mark) : tap());
  return { move: line.move, edits, isUnderWay: line.hasMoved };
}

/**
 * Draws or erases the step from a cell to its neighbour.
 * @param {Marks} marks
 * @param {Tool} tool
 * @param {Cell} from
 * @param {Cell} to
 */
export function stepEdits(marks, tool, from, to) {
  return toggled(marks, tool.sheet, [edgePlace(from, to)], 1);
}

/**
 * Draws or erases a border, a pen line or a path's cross on one side of a cell.
 * @param {Marks} marks
 * @param {Tool} tool
 * @param {string | null} place
 */
export function sideEdits(marks, tool, place) {
  const [sheet, mark] = edgeInk(tool);
  return toggled(marks, sheet, place ? [place] : [], mark);
}

/**
 * The place of the side between two neighbouring positions. On the grid's rim, it is the cell and the name of its side.
 * @param {Grid} grid
 * @param {Stop} a
 * @param {Stop} b
 */
export function sidePlace(grid, a, b) {
  const [first, second] = [grid.at(a.row, a.column), grid.at(b.row, b.column)];
  const way = directions.findIndex(([down, right]) => a.row + down === b.row && a.column + right === b.column);
  if (first) return first === second ? null : edgePlace(first, second ?? sideNames[way]);
  return second && edgePlace(second, sideNames[(way + 2) % 4]);
}

/** @param {Tool} tool @returns {[sheet: string, mark: number]} */
function edgeInk(tool) {
  return tool.kind === "pen" ? ["pen-edge", 1] : [tool.sheet, 0];
}

/**
 * Gives all the places a mark, or takes it from them if the first has it.
 * @param {Marks} marks
 * @param {string} sheet
 * @param {string[]} places
 * @param {number} mark
 * @returns {MarkEdit[]}
 */
function toggled(marks, sheet, places, mark) {
  const has = (/** @type {string} */ place) => markAt(marks, sheet, place) === mark;
  // Only the pen may draw on the rim: a layer has nothing to say there.
  const allowed = places.filter(
    (place) => sheet === "pen-edge" || !place.split(" ").some((part) => sideNames.includes(part)),
  );
  return allowed.length > 0 && has(allowed[0])
    ? allowed.filter(has).map((place) => [sheet, place, null])
    : allowed.map((place) => [sheet, place, mark]);
}

/**
 * Gives a tapped cell, if there is one, its next state: `first`, then its opposite, then none.
 * @param {Marks} marks
 * @param {string} sheet
 * @param {Cell[]} cells
 * @param {0 | 1} first
 * @returns {MarkEdit[]}
 */
function cycled(marks, sheet, cells, first) {
  const held = markAt(marks, sheet, cells[0]);
  const next = held === null ? first : held === first ? 1 - first : null;
  return cells.map((cell) => [sheet, cell, next]);
}

/** @type {typeof beginStroke} */
function painting(grid, marks, { sheet }, start, first) {
  /** @type {Set<Cell>} */
  const cells = new Set();
  const add = (/** @type {Cell | null} */ cell) => cell && grid.position(cell) && cells.add(cell);
  add(start.cell);
  // A drag often starts on a cell that is painted already, so only a tap goes on to the next state.
  const edits = () =>
    cells.size > 1 ? enter({ marks, givens: {} }, sheet, [...cells], first) : cycled(marks, sheet, [...cells], first);
  return { move: (spot) => spot.central && add(spot.cell), edits, isUnderWay: () => true };
}

/** @param {Grid} grid @param {Spot} start @param {boolean} mayGoDiagonally */
function betweenCentres(grid, start, mayGoDiagonally) {
  const trail = new Trail(start);
  const isInside = (/** @type {Stop} */ { row, column }) => grid.position(grid.name(row, column)) !== null;
  return {
    hasMoved: () => trail.hasMoved,
    /** @param {Spot} spot */
    move(spot) {
      if (!spot.cell || (mayGoDiagonally && !spot.central)) return;
      const last = trail.last ?? spot;
      if (!mayGoDiagonally && distance(last, spot) === 2 && last.row !== spot.row)
        trail.visit({ row: last.row, column: spot.column });
      trail.visit(spot);
    },
    places: () =>
      trail.legs().flatMap(([a, b]) => {
        const [from, to] = [grid.at(a.row, a.column), grid.at(b.row, b.column)];
        const isDiagonal =
          Math.abs(a.row - b.row) === 1 && Math.abs(a.column - b.column) === 1 && isInside(a) && isInside(b);
        return from && to && from !== to && (distance(a, b) === 1 || (mayGoDiagonally && isDiagonal))
          ? [edgePlace(from, to)]
          : [];
      }),
  };
}

/** @param {Grid} grid @param {Spot} start */
function alongEdges(grid, start) {
  const isAtCorner = (/** @type {Spot} */ { x, y, corner }) =>
    Math.hypot(x - corner.column * side, y - corner.row * side) < cornerReach;
  const trail = new Trail(isAtCorner(start) ? start.corner : null);
  const [a, b] = nearestSide(start);
  const far = { row: Math.min(a.row, b.row), column: Math.min(a.column, b.column) };
  const ends = [far, a.row === b.row ? { ...far, row: far.row - 1 } : { ...far, column: far.column - 1 }];
  return {
    hasMoved: () => trail.hasMoved,
    /** @param {Spot} spot */
    move(spot) {
      if (!isAtCorner(spot)) return;
      // A drag that starts in the middle of an edge draws all of it.
      const behind = trail.last ? null : ends.find((end) => distance(end, spot.corner) === 1);
      if (behind) trail.visit(behind);
      trail.visit(spot.corner);
    },
    places: () =>
      trail.legs().flatMap(([from, to]) => {
        const [row, column] = [Math.max(from.row, to.row), Math.max(from.column, to.column)];
        const beyond = from.row === to.row ? { row: row + 1, column } : { row, column: column + 1 };
        return (distance(from, to) === 1 && sidePlace(grid, { row, column }, beyond)) || [];
      }),
  };
}

/**
 * The positions on either hand of the side that is nearest to a spot.
 * @param {Spot} spot
 * @returns {[Stop, Stop]}
 */
function nearestSide({ x, y, row, column }) {
  const [dx, dy] = [x - (column - 0.5) * side, y - (row - 0.5) * side];
  const other =
    Math.abs(dx) > Math.abs(dy) ? { row, column: column + Math.sign(dx) } : { row: row + (dy < 0 ? -1 : 1), column };
  return [{ row, column }, other];
}

/** @param {Stop} a @param {Stop} b */
function distance(a, b) {
  return Math.abs(a.row - b.row) + Math.abs(a.column - b.column);
}

/** The stops of a drag. Going back to the one before takes the last leg away. */
class Trail {
  /** @type {Stop[]} */
  #stops;
  hasMoved = false;

  /** @param {Stop | null} start */
  constructor(start) {
    this.#stops = start ? [start] : [];
  }

  get last() {
    return this.#stops.at(-1);
  }

  /** @param {Stop} stop */
  visit(stop) {
    const [last, before] = [this.last, this.#stops.at(-2)];
    if (last && distance(last, stop) === 0) return;
    this.hasMoved = true;
    if (before && distance(before, stop) === 0) this.#stops.pop();
    else this.#stops.push(stop);
  }

  legs() {
    return this.#stops.slice(1).map((stop, index) => [this.#stops[index], stop]);
  }
}
