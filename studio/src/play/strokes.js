// What a drag or a tap with a drawing tool changes. Nothing here knows of the page.

import { directions, side } from "../board/grid.js";
import { distance, kindOf, midway, partsOf } from "../board/places.js";
import { pairPlace } from "../board/sheets.js";
import { Trail, lengthTo, nearestCorner, nearestEdge } from "../board/trails.js";
import { cycled, enter, picked } from "./moves.js";
import { pieceEdits, withPieces } from "./pieces.js";
import { sideNames } from "./tools.js";
import { markAt } from "./work.js";

/** @import { Cell } from "../api/protocol.js" */
/** @import { Grid, Spot } from "../board/grid.js" */
/** @import { Stop } from "../board/places.js" */
/** @import { Way } from "../board/trails.js" */
/** @import { Tool } from "./tools.js" */
/** @import { MarkEdit, Marks } from "./work.js" */

/**
 * @typedef {object} Stroke
 * @property {(spot: Spot) => void} move
 * @property {() => MarkEdit[]} edits What it does if it ends now.
 * @property {() => boolean} isUnderWay False while it may yet be either a tap or a line.
 * @property {Cell | null} [stop] The cell or corner of a path that it starts on.
 */

/** How near a centre a drag must pass where steps may be diagonal: a finger cuts corners. */
const diagonalReach = 42;
/** How near a corner a tap must be to mean it, and not an edge. */
const cornerTap = 16;

/**
 * @param {Grid} grid
 * @param {Marks} marks
 * @param {Tool} tool
 * @param {Spot} start
 * @param {0 | 1} first the mark that an empty place gets first
 * @returns {Stroke}
 */
export function beginStroke(grid, marks, tool, start, first) {
  const { sheet, routes } = tool;
  const [dx, dy] = [start.x - (start.column - 0.5) * side, start.y - (start.row - 0.5) * side].map(Math.abs);
  const isOnEdge = Math.max(dx, dy) > side * 0.38;
  const isOnLines = isOnEdge || dx + dy > side * 0.56 || !start.cell;
  const onEdges = (/** @type {Stop[]} */ edges, isTap = false) => edgeEdits(grid, marks, tool, edges, isTap ? { cycle: first } : { first });
  const tapEdge = () => onEdges([nearestEdge(start)], true);
  const alongLines = (tap = tapEdge) => line(start, { onLines: true }, (legs) => onEdges(legs.map((leg) => midway(...leg))), tap);
  const pairs = (/** @type {Stop[][]} */ legs) => legs.flatMap((leg) => pairAt(grid, leg) ?? []);

  if (routes) {
    const corner = nearestCorner(start);
    const onCorner = lengthTo(start, corner) < cornerTap ? grid.placeAt(corner) : null;
    const stop = routes.onLines ? onCorner : isOnEdge ? null : start.cell;
    /** @type {Way} */
    const way = {
      onLines: routes.onLines,
      leaps: !routes.has("orthogonal"),
      mayStep(...leg) {
        const [from, to] = leg.map((end) => grid.placeAt(end));
        return !!from && !!to && routes.allows(from, to);
      },
      ...(routes.has("diagonal") && !routes.onLines && { reach: diagonalReach }),
    };
    const drag = (/** @type {Stop[][]} */ legs) => toggled(marks, sheet, pairs(legs), routes.onLines ? first : 1);
    return { ...line(start, way, drag, () => (stop ? cycled(marks, sheet, [stop], first) : tapEdge())), stop };
  }

  const overCells = () => painting(grid, start, (cells) => cellEdits(grid, marks, tool, cells, first));
  if (tool.kind === "shading") return overCells();
  if (tool.kind === "places") {
    const near = [start, nearestEdge(start), nearestCorner(start)].sort((a, b) => lengthTo(start, a) - lengthTo(start, b));
    const [place] = near.flatMap((stop) => grid.placeAt(stop) ?? []).filter((each) => tool.takes?.(each));
    if (place && kindOf(place) === "cell") return overCells();
    return alongLines(() => (place ? chosen(marks, tool, cycled(marks, sheet, [place], first)) : []));
  }
  if (isOnLines) return alongLines();
  if (tool.kind === "areas") return overCells();

  const isInside = (/** @type {Stop} */ { row, column }) => grid.position(grid.name(row, column)) !== null;
  /** @type {Way["mayStep"]} */
  const mayStep = (a, b) => distance(a, b) === 1 || (distance(a, b) === 2 && a.row !== b.row && a.column !== b.column && isInside(a) && isInside(b));
  const isPen = tool.kind === "pen";
  const tap = () => (isPen && start.cell ? cycled(marks, sheet, [start.cell], first) : []);
  return line(start, isPen ? { mayStep, reach: side * 0.52 } : {}, (legs) => toggled(marks, sheet, pairs(legs), 1), tap);
}

/** @type {(start: Spot, way: Way, drag: (legs: [Stop, Stop][]) => MarkEdit[], tap: () => MarkEdit[]) => Stroke} */
function line(start, way, drag, tap) {
  const trail = new Trail(start, way);
  return { move: (spot) => trail.move(spot), edits: () => (trail.hasMoved ? drag(trail.legs()) : tap()), isUnderWay: () => trail.hasMoved };
}

/** @type {(grid: Grid, start: Spot, edits: (cells: Cell[]) => MarkEdit[]) => Stroke} */
function painting(grid, start, edits) {
  /** @type {Set<Cell>} */
  const cells = new Set();
  const add = (/** @type {Cell | null} */ cell) => cell && grid.position(cell) && cells.add(cell);
  add(start.cell);
  return { move: (spot) => spot.central && add(spot.cell), edits: () => edits([...cells]), isUnderWay: () => true };
}

/**
 * What a tap on one cell, or a drag over several, does with a tool that paints.
 * @type {(grid: Grid, marks: Marks, tool: Tool, cells: Cell[], first: 0 | 1) => MarkEdit[]}
 */
export function cellEdits(grid, marks, tool, cells, first) {
  if (tool.kind === "areas" && tool.choice) return pieceEdits(grid, marks, tool.choice, cells, first);
  const taken = cells.filter((cell) => tool.takes?.(cell) ?? true);
  // A drag often starts on a cell that is painted already, so only a tap goes on to the next state.
  const edits = cells.length > 1 ? enter({ marks, givens: {} }, tool.sheet, taken, first) : cycled(marks, tool.sheet, taken, first);
  return chosen(marks, tool, edits);
}

/**
 * Draws or erases the step between two cells or corners.
 * @type {(marks: Marks, tool: Tool, from: Cell, to: Cell) => MarkEdit[]}
 */
export function stepEdits(marks, tool, from, to) {
  return toggled(marks, tool.sheet, [pairPlace(from, to)], 1);
}

/**
 * Draws or erases on edges: a wall, a path along the lines, a border, a pen line, or the cross that bars a path.
 * @param {Grid} grid
 * @param {Marks} marks
 * @param {Tool} tool
 * @param {Stop[]} edges
 * @param {{first: 0 | 1} | {cycle: 0 | 1}} how where an edge can be a yes or a no: give all that mark, or go on to the next
 * @returns {MarkEdit[]}
 */
export function edgeEdits(grid, marks, tool, edges, how) {
  const { sheet, routes, choice } = tool;
  const either = (/** @type {string[]} */ places) =>
    "cycle" in how ? cycled(marks, sheet, places, how.cycle) : toggled(marks, sheet, places, how.first);
  const pairs = (/** @type {"hands" | "ends"} */ part) =>
    edges.flatMap((edge) => pairAt(grid, partsOf(edge)[part]) ?? []).filter((pair) => {
      const [a, b] = pair.split(" ");
      return routes?.allows(a, b) ?? true;
    });
  if (tool.kind === "pen") return toggled(marks, "pen-edge", edges.flatMap((edge) => penPlace(grid, edge) ?? []), 1);
  if (tool.kind === "places") return chosen(marks, tool, either(edges.flatMap((edge) => grid.placeAt(edge) ?? []).filter((edge) => tool.takes?.(edge))));
  if (routes?.onLines) return either(pairs("ends"));
  const borders = toggled(marks, sheet, pairs("hands"), 0);
  return choice ? withPieces(grid, marks, choice, borders) : borders;
}

/** @type {(marks: Marks, tool: Tool, edits: MarkEdit[]) => MarkEdit[]} */
const chosen = (marks, { choice }, edits) => (choice ? picked(marks, choice, edits) : edits);

/** @type {(grid: Grid, stops: Stop[]) => string | null} */
function pairAt(grid, stops) {
  const [a, b] = stops.map((stop) => grid.placeAt(stop));
  return a && b && a !== b ? pairPlace(a, b) : null;
}

/**
 * On the grid's rim, it is the cell and the name of its side.
 * @type {(grid: Grid, edge: Stop) => string | null}
 */
function penPlace(grid, edge) {
  const { hands } = partsOf(edge);
  const inner = hands.filter((hand) => grid.placeAt(hand));
  if (inner.length !== 1) return pairAt(grid, hands);
  const [{ row, column }] = inner;
  const way = directions.findIndex(([down, right]) => row + down / 2 === edge.row && column + right / 2 === edge.column);
  return pairPlace(grid.placeAt(inner[0]) ?? "", sideNames[way]);
}

/**
 * Gives all the places a mark, or takes it from them if the first has it.
 * @type {(marks: Marks, sheet: string, places: string[], mark: number) => MarkEdit[]}
 */
function toggled(marks, sheet, places, mark) {
  const has = (/** @type {string} */ place) => markAt(marks, sheet, place) === mark;
  return places.length > 0 && has(places[0])
    ? places.filter(has).map((place) => [sheet, place, null])
    : places.map((place) => [sheet, place, mark]);
}
