// Between a player's marks and the API's answers. Pencil marks, colours and the pen are in no answer.

import { edgePlace, layerSheet, markAt, numbersOn, placesWith } from "./work.js";

/** @import { Answer, Change, Layer, LayerValue } from "../api/protocol.js" */
/** @import { Grid } from "../board/grid.js" */
/** @import { Position } from "./moves.js" */
/** @import { MarkEdit, Marks } from "./work.js" */

/**
 * @param {Grid} grid
 * @param {Layer[]} layers
 * @param {Position} position
 * @returns {Required<Answer>}
 */
export function answerOf(grid, layers, { marks, givens }) {
  const digits = { ...numbersOn(marks, "digit"), ...givens };
  const extras = grid.extras
    .filter(({ cells }) => cells.some((cell) => cell in digits))
    .map(({ name, cells }) => [name, cells.map((cell) => digits[cell] ?? null)]);
  return {
    digits: grid.cells.map((cell) => digits[cell] ?? null),
    layers: { ...Object.fromEntries(extras), ...drawnLayers(grid, layers, marks) },
  };
}

/**
 * The layers that have any mark, other than extra cells.
 * @param {Grid} grid
 * @param {Layer[]} layers
 * @param {Marks} marks
 * @returns {Record<string, LayerValue>}
 */
export function drawnLayers(grid, layers, marks) {
  const drawn = layers.filter(({ name }) => marks.get(layerSheet(name))?.size);
  return Object.fromEntries(drawn.map((layer) => [layer.name, partialValue(grid, layer, marks)]));
}

/**
 * Reads a drawing as finished: what is not shaded is unshaded, what no line visits is off the path, and cells with no
 * border between them are joined.
 * @param {Grid} grid
 * @param {Layer[]} layers
 * @param {Marks} marks
 * @returns {MarkEdit[]}
 */
export function closingEdits(grid, layers, marks) {
  return layers.flatMap(({ name, kind }) => {
    const sheet = layerSheet(name);
    const visited = new Set(placesWith(marks, sheet, 1).edges.flat());
    /** @type {(places: string[], mark: number) => MarkEdit[]} */
    const whereEmpty = (places, mark) =>
      places.filter((place) => markAt(marks, sheet, place) === null).map((place) => [sheet, place, mark]);
    if (kind === "shading" || kind === "path" || kind === "loop")
      return whereEmpty(
        grid.cells.filter((cell) => !visited.has(cell)),
        0,
      );
    if (kind !== "regions") return [];
    const edges = grid.cells.flatMap((cell) =>
      [grid.step(cell, 0, 1), grid.step(cell, 1, 0)].flatMap((to) => (to ? [edgePlace(cell, to)] : [])),
    );
    return whereEmpty(edges, 1);
  });
}

/**
 * The edits that write down what a step fills in.
 * @param {Grid} grid
 * @param {Change[]} changes
 * @returns {MarkEdit[]}
 */
export function editsOf(grid, changes) {
  return changes
    .filter(({ value }) => value !== null)
    .map((change) => [
      holdsDigits(grid, change) ? "digit" : layerSheet(change.layer),
      edgePlace(...change.cells),
      change.value,
    ]);
}

/**
 * Whether a change only says where a path does not go. To write all of those down would bury the grid in crosses.
 * @param {Layer[]} layers
 * @param {Change} change
 */
export function isCross(layers, { layer, value }) {
  return value === 0 && layers.some(({ name, kind }) => name === layer && (kind === "path" || kind === "loop"));
}

/** @param {Grid} grid @param {Change} change */
export function holdsDigits(grid, { layer }) {
  return layer === "digits" || grid.extras.some(({ name }) => name === layer);
}

/**
 * @param {Grid} grid
 * @param {Layer} layer
 * @param {Marks} marks
 * @returns {LayerValue}
 */
function partialValue(grid, { name, kind }, marks) {
  const sheet = layerSheet(name);
  const [yes, no] = [placesWith(marks, sheet, 1), placesWith(marks, sheet, 0)];
  if (kind === "shading") return { shaded: yes.cells, unshaded: no.cells };
  if (kind === "regions") return { joined: yes.edges, parted: no.edges };
  if (kind === "path" || kind === "loop") {
    // A line drawn through a cell overrules a cross in it.
    const visited = new Set(yes.edges.flat());
    return { on: yes.cells, off: no.cells.filter((cell) => !visited.has(cell)), steps: yes.edges };
  }
  const numbers = numbersOn(marks, sheet);
  return kind === "number" ? numbers[""] : grid.cells.map((cell) => numbers[cell] ?? null);
}
