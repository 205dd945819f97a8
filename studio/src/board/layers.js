// Paints a layer of an answer, whole or partial.

import { svg } from "../ui/dom.js";
import { side } from "./grid.js";
import { digits, known, lettering, squares, stepData } from "./overlays.js";

/** @import { Cell, Layer, LayerValue, PartialPath, PartialRegions, PartialShading } from "../api/protocol.js" */
/** @import { Grid, Point } from "./grid.js" */

/**
 * @param {Grid} grid
 * @param {Pick<Layer, "kind"> & {name?: string}} layer
 * @param {LayerValue | PartialPath & {barred: Cell[][]}} value `barred` are edges that a path does not take
 * @param {number} [rank] its place among the layers of its kind, which sets it apart from the others
 */
export function layerOverlay(grid, layer, value, rank = 0) {
  return [svg("g", { class: `layer-${rank % 4}` }, layerNodes(grid, layer, value, rank))];
}

/**
 * Each layer's place among those that look like it.
 * @param {Layer[]} layers
 */
export function layerRanks(layers) {
  const looks = layers.map(({ kind }) => (kind === "loop" ? "path" : kind));
  return looks.map((look, index) => looks.slice(0, index).filter((other) => other === look).length);
}

/**
 * The edges along runs of neighbours.
 * @param {Cell[][]} [runs]
 */
function edgesOf(runs = []) {
  return runs.flatMap((run) => run.slice(1).map((cell, index) => /** @type {[Cell, Cell]} */ ([run[index], cell])));
}

/**
 * @param {Grid} grid
 * @param {Pick<Layer, "kind"> & {name?: string}} layer
 * @param {LayerValue} value
 * @param {number} rank
 * @returns {SVGElement[]}
 */
function layerNodes(grid, { kind, name }, value, rank) {
  if (typeof value === "number") return [];
  const cells = /** @type {Cell[]} */ (value);
  const numbers = /** @type {(number | null)[]} */ (value);
  const isWhole = Array.isArray(value);
  switch (kind) {
    case "shading":
      return shading(grid, isWhole ? { shaded: cells } : /** @type {PartialShading} */ (value), rank);
    case "path":
    case "loop": {
      const run = isWhole && (kind === "loop" ? [...cells, ...cells.slice(0, 1)] : cells);
      return route(grid, run ? { steps: [run] } : /** @type {PartialPath} */ (value));
    }
    case "regions":
      return regions(grid, isWhole ? { parted: borders(grid, numbers) } : /** @type {PartialRegions} */ (value));
    case "numbers":
      return known(grid, grid.byCell(numbers)).map(([cell, number]) => {
        const [x, y] = grid.origin(cell);
        return lettering([x + 84 - (rank % 3) * 34, y + 82], 26, "layer-number", number);
      });
    case "extra":
      return digits(grid, grid.byCell(numbers, grid.extras.find((extra) => extra.name === name)?.cells ?? []));
    default:
      return [];
  }
}

/** @param {Grid} grid @param {PartialShading} value @param {number} rank */
function shading(grid, { shaded = [], unshaded = [] }, rank) {
  const inset = (/** @type {Cell} */ cell, /** @type {number} */ by) => {
    const [x, y] = grid.origin(cell);
    return `M${x + by} ${y + by}h${side - 2 * by}v${side - 2 * by}h${2 * by - side}z`;
  };
  const gap = (rank % 4) * 12;
  return [
    svg("path", { class: "unshaded", d: unshaded.map((cell) => inset(cell, 8 + gap)).join("") }),
    svg("path", { class: "shaded", d: gap ? shaded.map((cell) => inset(cell, gap)).join("") : squares(grid, shaded) }),
  ];
}

/** @param {Grid} grid @param {PartialPath & {barred?: Cell[][]}} value */
function route(grid, { on = [], off = [], steps, barred }) {
  const edges = edgesOf(steps);
  const passed = new Set(edges.flat());
  const rings = on.filter((cell) => !passed.has(cell)).map((cell) => grid.centre(cell));
  const bars = edgesOf(barred).flatMap(([a, b]) => edgeMiddles(grid, a, b));
  return [
    svg("path", { class: "route", d: edges.map(([a, b]) => stepData(grid, a, b)).join("") }),
    ...rings.map(([cx, cy]) => svg("circle", { class: "route-mark", cx, cy, r: 33 })),
    svg("path", { class: "route-mark faint", d: off.map((cell) => cross(grid.centre(cell), 24)).join("") }),
    svg("path", { class: "route-mark", d: bars.map((point) => cross(point, 8)).join("") }),
  ];
}

/** @param {Grid} grid @param {PartialRegions} value */
function regions(grid, { joined, parted }) {
  /** A stroke through the middle of each edge: along it, or across it. */
  const strokes = (
    /** @type {Cell[][] | undefined} */ runs,
    /** @type {boolean} */ isAlong,
    /** @type {number} */ reach,
  ) =>
    edgesOf(runs).flatMap(([a, b]) => {
      const isUpright = (grid.direction(a, b)?.[0] === 0) === isAlong;
      const [dx, dy] = isUpright ? [0, reach] : [reach, 0];
      return edgeMiddles(grid, a, b).map(([x, y]) => `M${x - dx} ${y - dy}l${2 * dx} ${2 * dy}`);
    });
  return [
    svg("path", { class: "region-link", d: strokes(joined, false, 16).join("") }),
    svg("path", { class: "region-border", d: strokes(parted, true, side / 2).join("") }),
  ];
}

/** @param {Grid} grid @param {(number | null)[]} labels */
function borders(grid, labels) {
  const label = grid.byCell(labels);
  return grid.cells.flatMap((cell) =>
    [grid.step(cell, 0, 1), grid.step(cell, 1, 0)].flatMap((other) =>
      other && label[other] !== label[cell] ? [[cell, other]] : [],
    ),
  );
}

/**
 * The middle of the edge between neighbours: two points, if it is a wrapping edge.
 * @param {Grid} grid
 * @param {Cell} a
 * @param {Cell} b
 * @returns {Point[]}
 */
function edgeMiddles(grid, a, b) {
  const [down, right] = grid.direction(a, b) ?? [0, 0];
  const [[ax, ay], [bx, by]] = [grid.centre(a), grid.centre(b)];
  const [dx, dy] = [(right * side) / 2, (down * side) / 2];
  const isOne = ax + dx === bx - dx && ay + dy === by - dy;
  return isOne
    ? [[ax + dx, ay + dy]]
    : [
        [ax + dx, ay + dy],
        [bx - dx, by - dy],
      ];
}

/** @param {Point} point @param {number} reach */
function cross([x, y], reach) {
  return `M${x - reach} ${y - reach}l${2 * reach} ${2 * reach}m0 ${-2 * reach}l${-2 * reach} ${2 * reach}`;
}
