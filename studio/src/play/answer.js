// Between a player's marks and the API's answers. Pencil marks, colours and the pen are in no answer.

import { itemsOf, itemsWith, numberOf, pairPlace, placeOf, placesWith, wholeNumbers } from "../board/sheets.js";
import { enclosedShape } from "./pieces.js";
import { Routes } from "./routes.js";
import { layerSheet, numbersOn, sheetOf } from "./work.js";

/** @import { Answer, Cell, Change, Layer, LayerValue } from "../api/protocol.js" */
/** @import { Grid } from "../board/grid.js" */
/** @import { Sheet } from "../board/sheets.js" */
/** @import { Position } from "./moves.js" */
/** @import { MarkEdit, Marks } from "./work.js" */

/**
 * @param {Grid} grid
 * @param {Layer[]} layers
 * @param {Position} position
 * @returns {Required<Omit<Answer, "steps">>}
 */
export function answerOf(grid, layers, { marks, givens }) {
  const digits = { ...numbersOn(marks, "digit"), ...givens };
  const entry = (/** @type {Cell} */ cell) => (digits[cell] === grid.blank ? "-" : (digits[cell] ?? null));
  const extras = grid.extras
    .filter(({ cells }) => cells.some((cell) => cell in digits))
    .map(({ name, cells }) => [name, cells.map(entry)]);
  const drawn = layers.flatMap((layer) => {
    const sheet = sheetOf(marks, layerSheet(layer.name));
    return sheet.size > 0 ? [[layer.name, partialValue(grid, layer, sheet)]] : [];
  });
  return { digits: grid.squares.map(entry), layers: Object.fromEntries([...extras, ...drawn]) };
}

/**
 * Reads a drawing as finished: what is not shaded is unshaded, what no line visits is off the path, cells with no border
 * between them are joined or make a piece, and nothing else is chosen.
 * @param {Grid} grid
 * @param {Layer[]} layers
 * @param {Marks} marks
 * @returns {MarkEdit[]}
 */
export function closingEdits(grid, layers, marks) {
  return layers.flatMap((layer) => {
    const name = layerSheet(layer.name);
    const sheet = sheetOf(marks, name);
    /** @type {(places: string[], mark: number) => MarkEdit[]} */
    const whereEmpty = (places, mark) => places.filter((place) => !sheet.has(place)).map((place) => [name, place, mark]);
    switch (layer.kind) {
      case "shading":
        return whereEmpty(grid.cells, 0);
      case "path":
      case "loop": {
        const visited = new Set(placesWith(sheet, 1).pairs.flat());
        const stops = routesOf(grid, layer).onLines ? [...new Set(layer.steps.flat())] : grid.cells;
        return whereEmpty(stops.filter((stop) => !visited.has(stop)), 0);
      }
      case "regions":
        return whereEmpty(grid.neighbourPairs().map((pair) => pairPlace(...pair)), 1);
      case "choice": {
        const enclosed = layer.form === "areas" ? grid.cells.flatMap((cell) => enclosedShape(grid, layer, sheet, cell)?.key ?? []) : [];
        return [...whereEmpty(itemsOf(layer).map(({ key }) => key), 0), ...whereEmpty(enclosed, 1)];
      }
      default:
        return [];
    }
  });
}

/**
 * The edits that write down what steps fill in. A wide number is written once all its figures are among them.
 * @param {Grid} grid
 * @param {Layer[]} layers
 * @param {Change[]} changes
 * @returns {MarkEdit[]}
 */
export function editsOf(grid, layers, changes) {
  /** @type {MarkEdit[]} */
  const plain = changes.flatMap((change) => {
    if (change.value === null || change.unit) return [];
    if (holdsDigits(grid, change)) return [["digit", change.cells[0], numberOf(grid, change.value)]];
    const layer = layers.find(({ name }) => name === change.layer);
    return layer ? [[layerSheet(layer.name), placeOf(layer, change), Number(change.value)]] : [];
  });
  const wide = layers.flatMap((layer) => {
    const numbers = "range" in layer ? wholeNumbers(layer.range, changes.filter((change) => change.layer === layer.name)) : [];
    return [...numbers].map(([place, number]) => /** @type {MarkEdit} */ ([layerSheet(layer.name), place, number]));
  });
  return [...plain, ...wide];
}

/**
 * Whether a change only says where a path does not go, or what is not chosen. To write all of those down would bury the
 * grid in crosses.
 * @param {Layer[]} layers
 * @param {Change} change
 */
export function isCross(layers, { layer, value }) {
  return value === 0 && layers.some(({ name, kind }) => name === layer && ["path", "loop", "choice"].includes(kind));
}

/** @param {Grid} grid @param {{layer: string}} change */
export function holdsDigits(grid, { layer }) {
  return layer === "digits" || grid.extras.some(({ name }) => name === layer);
}

/** @type {WeakMap<Layer, Routes>} */
const allRoutes = new WeakMap();

/** @type {(grid: Grid, layer: Layer & {steps: Cell[][]}) => Routes} */
function routesOf(grid, layer) {
  const routes = allRoutes.get(layer) ?? new Routes(grid, layer.steps, () => false);
  allRoutes.set(layer, routes);
  return routes;
}

/**
 * Under fog a player can mark what the layer does not have. That is left out, unless the rules can complain of it.
 * @type {(grid: Grid, layer: Layer, sheet: Sheet) => LayerValue}
 */
function partialValue(grid, layer, sheet) {
  const [yes, no] = [placesWith(sheet, 1), placesWith(sheet, 0)];
  switch (layer.kind) {
    case "shading":
      return { shaded: yes.singles, unshaded: no.singles };
    case "regions":
      return { joined: yes.pairs, parted: no.pairs };
    case "path":
    case "loop": {
      const routes = routesOf(grid, layer);
      // A line drawn through a cell overrules a cross in it.
      const visited = new Set(yes.pairs.flat());
      return {
        on: yes.singles,
        off: no.singles.filter((stop) => !visited.has(stop)),
        steps: yes.pairs.filter(([a, b]) => routes.allows(a, b) || routes.isNear(a, b)),
        // Between cells, a cross on an edge is only a note.
        ...(routes.onLines && { barred: no.pairs.filter(([a, b]) => routes.allows(a, b)) }),
      };
    }
    case "choice": {
      const [chosen, unchosen] = [1, 0].map((mark) => itemsWith(layer, sheet, mark).map(({ value }) => value));
      return layer.form === "areas" ? { chosen, unchosen, off: no.singles, parted: no.pairs } : { chosen, unchosen };
    }
    default: {
      // A number that is out of range is still being typed.
      const [lowest, highest] = "range" in layer ? layer.range : [-Infinity, Infinity];
      const at = (/** @type {string} */ place) => [sheet.get(place) ?? NaN].find((number) => number >= lowest && number <= highest) ?? null;
      return layer.kind === "number" ? at("") : grid.squares.map(at);
    }
  }
}
