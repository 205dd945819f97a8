// Paints a position on the board, and says it in words for screen readers.

import { directions, side } from "../board/grid.js";
import { regions, route } from "../board/layers.js";
import { centreMarks, cornerMarks, digits, known } from "../board/overlays.js";
import { kindOf, partsOf } from "../board/places.js";
import { itemsWith, pairPlace, placesWith } from "../board/sheets.js";
import { svg } from "../ui/dom.js";
import { isOpen } from "./moves.js";
import { colourNames, sideNames } from "./tools.js";
import { layerSheet, listsOn, markAt, numbersOn, sheetOf } from "./work.js";

/** @import { Cell, Description, Layer } from "../api/protocol.js" */
/** @import { Board } from "../board/board.js" */
/** @import { Grid } from "../board/grid.js" */
/** @import { Sheet } from "../board/sheets.js" */
/** @import { Position } from "./moves.js" */
/** @import { Marks } from "./work.js" */

/**
 * @param {{board: Board, puzzle: Description}} stage
 * @param {Position} position
 * @param {Set<Cell>} fogged
 */
export function paintPosition({ board, puzzle }, position, fogged) {
  const { grid } = board;
  const { marks } = position;
  /** @type {<Value>(sheet: string, read: (marks: Marks, sheet: string) => Record<Cell, Value>) => Record<Cell, Value>} */
  const shown = (sheet, read) =>
    Object.fromEntries(Object.entries(read(marks, sheet)).filter(([cell]) => isOpen(position, sheet, cell)));
  const [entered, corners, centres] = [shown("digit", numbersOn), shown("corner", listsOn), shown("centre", listsOn)];

  board.setFog([...fogged]);
  board.makeRoom([entered, corners, centres].flatMap(Object.keys));
  board.paint("colours", "shading", colours(grid, listsOn(marks, "colour")));
  board.showLayers((name) => sheetOf(marks, layerSheet(name)));
  board.paint("pen", "route", pen(grid, marks));
  board.paint("corners", "digit", cornerMarks(grid, corners, labelledCells(grid, puzzle, fogged)));
  board.paint("centres", "digit", centreMarks(grid, centres));
  board.paint("entered", "digit", digits(grid, entered));
  const spoken = (/** @type {number[]} */ list) => list.map((digit) => (digit === grid.blank ? "blank" : grid.symbol(digit))).join(" ");
  const ofLayers = puzzle.layers.map((layer) => layerWords(grid, layer, sheetOf(marks, layerSheet(layer.name))));
  board.describe((cell) => {
    const words = [
      fogged.has(cell) && "fog",
      cell in position.givens ? `given ${spoken([position.givens[cell]])}` : cell in entered ? spoken([entered[cell]]) : "empty",
      corners[cell] && `corner marks ${spoken(corners[cell])}`,
      centres[cell] && `centre marks ${spoken(centres[cell])}`,
      ...[markAt(marks, "colour", cell) ?? []].flat().map((colour) => colourNames[colour - 1]),
      ...ofLayers.flatMap((wordsOn) => wordsOn(cell)),
    ];
    return words.filter(Boolean).join(", ");
  });
}

/**
 * Several colours share a cell as slanting bands.
 * @param {Grid} grid
 * @param {Record<Cell, number[]>} byCell
 */
function colours(grid, byCell) {
  return known(grid, byCell).map(([cell, list]) => {
    const [x, y] = grid.origin(cell);
    const edge = (/** @type {number} */ index) =>
      index === 0 ? -side : index === list.length ? 2 * side : (index * side) / list.length;
    const bands = list.map((colour, index) =>
      svg("path", {
        class: `colour-${colour}`,
        d: `M${edge(index) + 12} 0H${edge(index + 1) + 12}l-24 ${side}H${edge(index) - 12}z`,
      }),
    );
    return svg("svg", { class: "colours", x, y, width: side, height: side }, bands);
  });
}

/** @param {Grid} grid @param {Marks} marks */
function pen(grid, marks) {
  const edges = placesWith(sheetOf(marks, "pen-edge"), 1).pairs;
  const isInner = (/** @type {string[]} */ edge) => edge.every((part) => grid.has(part));
  const outer = edges
    .filter((edge) => !isInner(edge))
    .map((edge) => {
      const [down, right] = directions[sideNames.findIndex((name) => edge.includes(name))] ?? [0, 0];
      const [x, y] = grid.centre(edge.find((part) => grid.has(part)) ?? "");
      return `M${x + ((right - down) * side) / 2} ${y + ((down - right) * side) / 2}l${down * side} ${right * side}`;
    });
  return svg(
    "g",
    { class: "scratch" },
    route(grid, sheetOf(marks, "pen")),
    regions(grid, edges.filter(isInner)),
    svg("path", { class: "region-border", d: outer.join("") }),
  );
}

/**
 * The lit cells whose top left corner holds a clue's text.
 * @param {Grid} grid
 * @param {Description} puzzle
 * @param {Set<Cell>} fogged
 */
function labelledCells(grid, { scene }, fogged) {
  const labels = scene.items.filter(
    (item) => item.kind === "text" && item.x % side < 30 && item.y % side < 30 && item.y % side > 4,
  );
  const cells = labels.map((item) => (item.kind === "text" ? grid.spot(item.x, item.y).cell : null));
  return new Set(cells.flatMap((cell) => (cell && !fogged.has(cell) ? [cell] : [])));
}

/**
 * Gives the function that says what a layer has in and round a cell.
 * @type {(grid: Grid, layer: Layer, sheet: Sheet) => (cell: Cell) => (string | false)[]}
 */
function layerWords(grid, layer, sheet) {
  const { name } = layer;
  if (sheet.size === 0) return () => [];
  const steps = placesWith(sheet, 1).pairs;
  const chosen = layer.kind === "choice" ? itemsWith(layer, sheet, 1) : [];
  return (cell) => {
    const [at, mark] = [grid.position(cell), sheet.get(cell)];
    if (!at) return [];
    /** Whichever way the layer names a side: as an edge, by the cells on either hand, or by its corners. */
    const sides = (/** @type {number} */ wanted) =>
      sideNames.filter((_, index) => {
        const edge = { row: at.row + directions[index][0] / 2, column: at.column + directions[index][1] / 2 };
        const names = [[edge], ...Object.values(partsOf(edge))].map((stops) => pairPlace(...stops.map((stop) => grid.placeAt(stop) ?? "?")));
        return names.some((place) => sheet.get(place) === wanted);
      });
    const listed = (/** @type {string} */ label, /** @type {string[]} */ parts) => parts.length > 0 && `${label} ${parts.join(" and ")}`;
    switch (layer.kind) {
      case "regions":
        return [listed("border", sides(0)), listed("joined", sides(1))];
      case "path":
      case "loop": {
        const far = steps.filter((step) => step.includes(cell) && !grid.adjacent(step[0], step[1])).flat();
        const ways = [...sides(1), ...far.filter((end) => end !== cell).map((end) => `to ${end}`)];
        return [listed(name, ways) || (mark !== undefined && `${mark ? "on" : "off"} ${name}`)];
      }
      case "choice": {
        const corners = grid.linesRound(cell).filter((place) => kindOf(place) === "corner" && sheet.get(place) === 1);
        const own = chosen.some(({ places }) => places.includes(cell)) ? name : mark === 0 && `not ${name}`;
        return [own, layer.form === "areas" ? listed("border", sides(0)) : listed(name, [...sides(1), ...corners])];
      }
      default:
        return [mark !== undefined && (layer.kind === "shading" ? (mark ? "shaded" : "unshaded") : `${name} ${mark}`)];
    }
  };
}
