// Paints a layer from its sheet: a player's marks, a solution, or what all solutions share.

import { svg } from "../ui/dom.js";
import { side } from "./grid.js";
import { edgeData, lettering, rim, squares, stepData } from "./overlays.js";
import { kindOf } from "./places.js";
import { itemsWith, placesWith } from "./sheets.js";

/** @import { Cell, Layer } from "../api/protocol.js" */
/** @import { Level } from "./board.js" */
/** @import { Grid, Point } from "./grid.js" */
/** @import { Choice, Sheet } from "./sheets.js" */

/** A step that is longer than a knight's is a teleport. */
const longestStep = Math.hypot(1, 2);

/**
 * Each layer's place among those that look like it.
 * @param {Layer[]} layers
 */
export function layerRanks(layers) {
  const looks = layers.map((layer) => {
    if (layer.kind === "choice") return layer.form === "areas" ? "regions" : "path";
    return layer.kind === "loop" ? "path" : layer.kind;
  });
  return looks.map((look, index) => looks.slice(0, index).filter((other) => other === look).length);
}

/**
 * @param {Grid} grid
 * @param {Layer} layer
 * @param {Sheet} sheet
 * @param {number} rank its place among the layers of its kind, which sets it apart from the others
 * @returns {{level: Level, nodes: SVGElement[]}}
 */
export function layerPicture(grid, layer, sheet, rank) {
  switch (layer.kind) {
    case "shading":
      return { level: "shading", nodes: shading(grid, sheet, rank) };
    case "path":
    case "loop":
      return { level: "route", nodes: route(grid, sheet) };
    case "regions":
      return { level: "route", nodes: regions(grid, placesWith(sheet, 0).pairs, placesWith(sheet, 1).pairs) };
    case "choice":
      return { level: "route", nodes: layer.form === "areas" ? pieces(grid, layer, sheet) : picks(grid, layer, sheet, rank) };
    case "numbers":
      return { level: "digit", nodes: numbers(grid, sheet, rank) };
    default:
      return { level: "digit", nodes: [] };
  }
}

/** @type {(grid: Grid, sheet: Sheet, rank: number) => SVGElement[]} */
function numbers(grid, sheet, rank) {
  return [...sheet].filter(([cell]) => grid.has(cell)).map(([cell, number]) => {
    const [[x, y], { length }] = [grid.origin(cell), String(number)];
    const size = Math.min(26, 150 / length);
    return lettering([x + 92 - length * size * 0.3 - (rank % 3) * 34, y + 82], size, "layer-number", number);
  });
}

/** @type {(grid: Grid, cell: Cell, by: number) => string} */
function inset(grid, cell, by) {
  const [x, y] = grid.origin(cell);
  return `M${x + by} ${y + by}h${side - 2 * by}v${side - 2 * by}h${2 * by - side}z`;
}

/** @type {(grid: Grid, sheet: Sheet, rank: number) => SVGElement[]} */
function shading(grid, sheet, rank) {
  const gap = (rank % 4) * 12;
  return [
    svg("path", { class: "unshaded", d: placesWith(sheet, 0).singles.map((cell) => inset(grid, cell, 8 + gap)).join("") }),
    svg("path", { class: "shaded", d: placesWith(sheet, 1).singles.map((cell) => inset(grid, cell, gap)).join("") }),
  ];
}

/** @type {(grid: Grid, sheet: Sheet) => SVGElement[]} */
export function route(grid, sheet) {
  const [yes, no] = [placesWith(sheet, 1), placesWith(sheet, 0)];
  const passed = new Set(yes.pairs.flat());
  const isApart = (/** @type {Cell} */ stop) => !passed.has(stop);
  const steps = (/** @type {boolean} */ areFar) =>
    yes.pairs.filter(([a, b]) => Math.hypot(...grid.offset(a, b)) > longestStep === areFar).map(([a, b]) => stepData(grid, a, b));
  const isFence = [...passed].some((stop) => kindOf(stop) === "corner");
  return [
    svg("path", { class: isFence ? "route fence" : "route", d: steps(false).join("") }),
    svg("path", { class: "route-jump", d: steps(true).join("") }),
    ...yes.singles.filter(isApart).flatMap((stop) => rings(grid, stop, "route-mark", 33)),
    crosses(grid, no.singles.filter(isApart)),
    svg("path", { class: "route-mark", d: no.pairs.flatMap(([a, b]) => middles(grid, a, b)).map((at) => cross(at, 8)).join("") }),
  ];
}

/** @type {(grid: Grid, parted: Cell[][], joined?: Cell[][]) => SVGElement[]} */
export function regions(grid, parted, joined = []) {
  /** A stroke through the middle of each edge: along it, or across it. @type {(pairs: Cell[][], isAlong: boolean, reach: number) => string} */
  const strokes = (pairs, isAlong, reach) =>
    pairs
      .flatMap(([a, b]) => {
        const [dx, dy] = (grid.offset(a, b)[0] === 0) === isAlong ? [0, reach] : [reach, 0];
        return middles(grid, a, b).map(([x, y]) => `M${x - dx} ${y - dy}l${2 * dx} ${2 * dy}`);
      })
      .join("");
  return [
    svg("path", { class: "region-link", d: strokes(joined, false, 16) }),
    svg("path", { class: "region-border", d: strokes(parted, true, side / 2) }),
  ];
}

/** @type {(grid: Grid, layer: Choice, sheet: Sheet) => SVGElement[]} */
function pieces(grid, layer, sheet) {
  const [yes, no] = [placesWith(sheet, 1), placesWith(sheet, 0)];
  const [placed, barred] = [1, 0].map((mark) => itemsWith(layer, sheet, mark).map(({ places }) => places));
  return [
    svg("path", { class: "piece", d: squares(grid, placed.flat()) + yes.singles.map((cell) => inset(grid, cell, 14)).join("") }),
    svg("path", { class: "piece-rim faint", d: barred.map((cells) => rim(grid, cells, 3)).join("") }),
    svg("path", { class: "piece-rim", d: placed.map((cells) => rim(grid, cells, 6)).join("") }),
    crosses(grid, no.singles),
    ...regions(grid, no.pairs),
  ];
}

/** @type {(grid: Grid, layer: Choice, sheet: Sheet, rank: number) => SVGElement[]} */
function picks(grid, layer, sheet, rank) {
  const chosen = [...new Set(itemsWith(layer, sheet, 1).flatMap(({ places }) => places))];
  const isEdge = (/** @type {Cell} */ place) => kindOf(place) === "edge";
  return [
    svg("path", { class: "route fence", d: chosen.filter(isEdge).map((edge) => edgeData(grid, edge)).join("") }),
    ...chosen.filter((place) => !isEdge(place)).flatMap((place) => rings(grid, place, "route-mark picked", 41 - (rank % 3) * 6)),
    crosses(grid, placesWith(sheet, 0).singles),
  ];
}

/**
 * On an edge or a corner, a ring is small whatever the radius.
 * @type {(grid: Grid, place: Cell, className: string, radius: number) => SVGElement[]}
 */
export function rings(grid, place, className, radius) {
  const r = kindOf(place) === "cell" ? radius : Math.min(radius, 12);
  return grid.points(place).map(([cx, cy]) => svg("circle", { class: className, cx, cy, r }));
}

/** @type {(grid: Grid, places: Cell[]) => SVGElement} */
function crosses(grid, places) {
  const data = places.flatMap((place) => grid.points(place).map((at) => cross(at, kindOf(place) === "cell" ? 24 : 8)));
  return svg("path", { class: "route-mark faint", d: data.join("") });
}

/**
 * The middle of a step: two points, if it lies on a wrapping edge.
 * @type {(grid: Grid, a: Cell, b: Cell) => Point[]}
 */
function middles(grid, a, b) {
  const [[down, right], [x, y]] = [grid.offset(a, b), grid.centre(a)];
  return grid.copies([x + (right * side) / 2, y + (down * side) / 2]);
}

/** @param {Point} point @param {number} reach */
function cross([x, y], reach) {
  return `M${x - reach} ${y - reach}l${2 * reach} ${2 * reach}m0 ${-2 * reach}l${-2 * reach} ${2 * reach}`;
}
