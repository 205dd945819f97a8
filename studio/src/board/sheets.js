// A sheet says what is known of a layer, place by place. Saved progress holds the names of the places:
//
//   "r1c2", "r1.5c2"   a cell, an edge or a corner
//   "r1c2 r2c2"        a step between two places, or whether two cells share a region
//   "= r1c1 r1c2"      an item of a choice, unless it is just one place
//   ""                 the layer's one number

/** @import { Cell, Change, ChoiceItem, Entry, Layer, WholeLayer } from "../api/protocol.js" */
/** @import { Grid } from "./grid.js" */

/** @typedef {ReadonlyMap<string, number>} Sheet Unless the layer holds numbers, yes is 1 and no is 0. */
/** @typedef {Layer & {kind: "choice"}} Choice */
/** @typedef {{key: string, value: ChoiceItem, label: string, places: Cell[]}} Item `key` is its place on a sheet. */

/** @param {Cell[]} ends in either order */
export function pairPlace(...ends) {
  return ends.sort().join(" ");
}

/**
 * The single places and the pairs that hold a yes, or a no.
 * @param {Sheet} sheet
 * @param {0 | 1} mark
 */
export function placesWith(sheet, mark) {
  const places = [...sheet].filter(([place, held]) => held === mark && !place.startsWith("=")).map(([place]) => place.split(" "));
  return { singles: places.filter((place) => place.length === 1).flat(), pairs: places.filter((place) => place.length === 2) };
}

/** @type {(value: ChoiceItem) => (string | number | boolean)[]} */
const partsOf = (value) => (Array.isArray(value) ? value.flatMap(partsOf) : [value]);

/** @type {(layer: Choice, value: ChoiceItem) => string} */
function keyOf({ form }, value) {
  return form === "places" ? String(value) : `= ${form === "areas" ? partsOf(value).join(" ") : JSON.stringify(value)}`;
}

/** @type {WeakMap<Choice, Map<string, Item>>} */
const tables = new WeakMap();

/** @param {Choice} layer */
function tableOf(layer) {
  const table =
    tables.get(layer) ??
    new Map(
      layer.items.map((value) => {
        const [key, parts] = [keyOf(layer, value), partsOf(value).map(String)];
        const places = parts.filter((part) => /^(r[\d.]+c[\d.]+|\S+\[\d+\])$/.test(part));
        return [key, { key, value, label: parts.join(" ") || "nothing", places }];
      }),
    );
  tables.set(layer, table);
  return table;
}

/** @param {Choice} layer */
export const itemsOf = (layer) => [...tableOf(layer).values()];

/** @param {Choice} layer @param {string} key */
export const itemAt = (layer, key) => tableOf(layer).get(key);

/** @type {(layer: Choice, sheet: Sheet, mark: number) => Item[]} */
export function itemsWith(layer, sheet, mark) {
  return [...sheet].flatMap(([key, held]) => (held === mark && itemAt(layer, key)) || []);
}

/**
 * The place that a step or a candidate is about.
 * @type {(layer: Layer, about: Pick<Change, "cells" | "item">) => string}
 */
export function placeOf(layer, { cells, item }) {
  return layer.kind === "choice" && item !== undefined ? keyOf(layer, item) : pairPlace(...cells);
}

/** @type {(grid: Grid, entry: Entry) => number} */
export const numberOf = (grid, entry) => (entry === "-" ? grid.blank : entry);

/**
 * The wide numbers of which every figure is known, by place.
 * @param {[number, number]} range
 * @param {(Pick<Change, "cells" | "unit"> & {value: Entry | null})[]} figures
 */
export function wholeNumbers([lowest, highest], figures) {
  const zero = Math.min(lowest, 0);
  /** @type {Map<string, Map<number, number>>} */
  const known = new Map();
  for (const { cells, unit, value } of figures) {
    if (unit && value !== null) known.set(cells[0] ?? "", (known.get(cells[0] ?? "") ?? new Map()).set(unit, unit * Number(value)));
  }
  const whole = [...known].filter(([, parts]) => parts.size === String(highest - zero).length);
  return new Map(whole.map(([place, parts]) => [place, [...parts.values()].reduce((sum, part) => sum + part, zero)]));
}

/**
 * A layer of a solution.
 * @param {Grid} grid
 * @param {Layer} layer
 * @param {WholeLayer} value
 * @returns {Sheet}
 */
export function solutionSheet(grid, layer, value) {
  const yes = (/** @type {string[]} */ places) => new Map(places.map((place) => [place, 1]));
  const [cells, numbers] = [/** @type {Cell[]} */ (value), /** @type {number[]} */ (value)];
  switch (layer.kind) {
    case "shading":
      return yes(cells);
    case "path":
    case "loop": {
      const run = layer.kind === "loop" ? [...cells, cells[0]] : cells;
      return yes([...cells, ...run.slice(1).map((cell, index) => pairPlace(run[index], cell))]);
    }
    case "regions": {
      const label = grid.byCell(numbers);
      return new Map(grid.neighbourPairs().flatMap(([a, b]) => (label[a] === label[b] ? [] : [[pairPlace(a, b), 0]])));
    }
    case "choice":
      return yes(/** @type {ChoiceItem[]} */ (layer.pick === "one" ? [value] : value).map((item) => keyOf(layer, item)));
    case "numbers":
      return new Map(Object.entries(grid.byCell(numbers)));
    case "number":
      return new Map([["", Number(value)]]);
    default:
      return new Map();
  }
}

/**
 * What a layer holds that the grid cannot show, in words: its one number, or the items chosen from a list.
 * @type {(layer: Layer, sheet: Sheet) => string}
 */
export function reading(layer, sheet) {
  if (layer.kind === "choice" && layer.form === "list") return itemsWith(layer, sheet, 1).map(({ label }) => label).join(", ");
  return layer.kind === "number" ? String(sheet.get("") ?? "") : "";
}
