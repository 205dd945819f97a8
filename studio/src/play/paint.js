// Paints a position on the board, and says it in words for screen readers.

import { directions, side } from "../board/grid.js";
import { layerOverlay, layerRanks } from "../board/layers.js";
import { centreMarks, cornerMarks, digits, known } from "../board/overlays.js";
import { svg } from "../ui/dom.js";
import { drawnLayers } from "./answer.js";
import { isOpen } from "./moves.js";
import { colourNames, sideNames } from "./tools.js";
import { edgePlace, layerSheet, listsOn, markAt, numbersOn, placesWith } from "./work.js";

/** @import { Cell, Description, Layer } from "../api/protocol.js" */
/** @import { Board } from "../board/board.js" */
/** @import { Grid } from "../board/grid.js" */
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
  board.showLayers(drawnLayers(grid, puzzle.layers, marks));
  board.paint("pen", "route", [bars(grid, puzzle.layers, marks), pen(grid, marks)]);
  board.paint("corners", "digit", cornerMarks(grid, corners, labelledCells(grid, puzzle, fogged)));
  board.paint("centres", "digit", centreMarks(grid, centres));
  board.paint("entered", "digit", digits(grid, entered));
  board.describe((cell) => {
    const words = [
      fogged.has(cell) && "fog",
      cell in position.givens ? `given ${position.givens[cell]}` : String(entered[cell] ?? "empty"),
      corners[cell] && `corner marks ${corners[cell].join(" ")}`,
      centres[cell] && `centre marks ${centres[cell].join(" ")}`,
      ...[markAt(marks, "colour", cell) ?? []].flat().map((colour) => colourNames[colour - 1]),
      ...puzzle.layers.flatMap((layer) => layerWords(grid, layer, marks, cell)),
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

/**
 * The small crosses on edges that a path does not take. They are reminders, and in no answer.
 * @param {Grid} grid
 * @param {Layer[]} layers
 * @param {Marks} marks
 */
function bars(grid, layers, marks) {
  const ranks = layerRanks(layers);
  return layers.flatMap((layer, index) => {
    const barred =
      layer.kind === "path" || layer.kind === "loop" ? placesWith(marks, layerSheet(layer.name), 0).edges : [];
    return barred.length > 0 ? layerOverlay(grid, layer, { steps: [], barred }, ranks[index]) : [];
  });
}

/** @param {Grid} grid @param {Marks} marks */
function pen(grid, marks) {
  const [yes, no] = [placesWith(marks, "pen", 1), placesWith(marks, "pen", 0)];
  const { edges } = placesWith(marks, "pen-edge", 1);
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
    layerOverlay(grid, { kind: "path" }, { on: yes.cells, off: no.cells, steps: yes.edges }),
    layerOverlay(grid, { kind: "regions" }, { parted: edges.filter(isInner) }),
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
 * @param {Grid} grid
 * @param {Layer} layer
 * @param {Marks} marks
 * @param {Cell} cell
 */
function layerWords(grid, { name, kind }, marks, cell) {
  const sheet = layerSheet(name);
  if (!marks.get(sheet)?.size) return [];
  const mark = markAt(marks, sheet, cell);
  /** @param {number} wanted @param {string} label */
  function sides(wanted, label) {
    const found = sideNames.filter((_, index) => {
      const other = grid.step(cell, directions[index][0], directions[index][1]);
      return other && markAt(marks, sheet, edgePlace(cell, other)) === wanted;
    });
    return found.length > 0 && `${label} ${found.join(" and ")}`;
  }
  if (kind === "regions") return [sides(0, "border"), sides(1, "joined")];
  if (kind === "path" || kind === "loop")
    return [sides(1, name) || (mark !== null && `${mark ? "on" : "off"} ${name}`)];
  if (mark === null) return [];
  return [kind === "shading" ? (mark ? "shaded" : "unshaded") : `${name} ${mark}`];
}
