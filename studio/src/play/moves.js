// What a key does to the selected cells.

import { kindOf } from "../board/places.js";
import { itemAt, itemsWith } from "../board/sheets.js";
import { layerSheet, listSheets, markAt, sheetOf } from "./work.js";

/** @import { Cell } from "../api/protocol.js" */
/** @import { Choice } from "../board/sheets.js" */
/** @import { MarkEdit, Marks } from "./work.js" */

/** @typedef {{marks: Marks, givens: Record<Cell, number>}} Position `givens` are those on show, with the cells that are known to be blank. */

/**
 * Puts a value into all the cells, unless all have it: then it leaves them.
 * @param {Position} position
 * @param {string} sheet
 * @param {Cell[]} cells
 * @param {number} value
 * @returns {MarkEdit[]}
 */
export function enter(position, sheet, cells, value) {
  const open = cells.filter((cell) => isOpen(position, sheet, cell));
  const held = (/** @type {Cell} */ cell) => [markAt(position.marks, sheet, cell) ?? []].flat();
  const isLeaving = open.every((cell) => held(cell).includes(value));
  return open.map((cell) => {
    if (!listSheets.includes(sheet)) return [sheet, cell, isLeaving ? null : value];
    const others = held(cell).filter((other) => other !== value);
    const list = isLeaving ? others : [...others, value].sort((a, b) => a - b);
    return [sheet, cell, list.length > 0 ? list : null];
  });
}

/**
 * Gives a tapped place, if there is one, its next state: `first`, then its opposite, then none.
 * @type {(marks: Marks, sheet: string, places: string[], first: 0 | 1) => MarkEdit[]}
 */
export function cycled(marks, sheet, places, first) {
  const held = markAt(marks, sheet, places[0]);
  const next = held === null ? first : held === first ? 1 - first : null;
  return places.map((place) => [sheet, place, next]);
}

/**
 * Edits of a choice, in which the last item to be chosen takes the place of those that it leaves no room for.
 * @type {(marks: Marks, layer: Choice, edits: MarkEdit[]) => MarkEdit[]}
 */
export function picked(marks, layer, edits) {
  const [name, last] = [layerSheet(layer.name), edits.findLast(([, , mark]) => mark === 1)];
  if (!last || (layer.pick !== "one" && layer.pick !== "shapes")) return edits;
  const [sheet, cells] = [sheetOf(marks, name), itemAt(layer, last[1])?.places ?? []];
  const rivals =
    layer.pick === "one"
      ? [...sheet.keys()].filter((place) => sheet.get(place) === 1)
      : itemsWith(layer, sheet, 1).filter(({ places }) => places.some((cell) => cells.includes(cell))).map(({ key }) => key);
  return [...rivals.map((place) => /** @type {MarkEdit} */ ([name, place, null])), last];
}

/**
 * Clears one kind of mark from the cells: the tool's own if there is any, or else the first kind that there is.
 * @param {Position} position
 * @param {string} sheet the tool's
 * @param {Cell[]} cells with their edges and corners
 * @returns {MarkEdit[]}
 */
export function erase(position, sheet, cells) {
  const chosen = new Set(cells);
  for (const kind of [
    sheet,
    ...(sheet === "pen" ? ["pen-edge"] : []),
    "digit",
    "centre",
    "corner",
    "colour",
    ...position.marks.keys(),
  ]) {
    const isChosen = (/** @type {Cell} */ part) => chosen.has(part) && isOpen(position, kind, part);
    // A line along the grid's lines goes only if it runs beside a chosen cell, not if it ends at its corner.
    const places = [...(position.marks.get(kind)?.keys() ?? [])].filter((place) => {
      const parts = place.split(" ");
      return kindOf(parts[0]) === "corner" ? parts.every(isChosen) : parts.some(isChosen);
    });
    if (places.length > 0) return places.map((place) => [kind, place, null]);
  }
  return [];
}

/**
 * The cells that hold what one cell does: on the tool's sheet if it has anything there, or else on the first that it has.
 * @param {Position} position
 * @param {string} sheet the tool's
 * @param {Cell} cell
 * @param {Cell[]} all
 */
export function matching(position, sheet, cell, all) {
  /** @param {string} kind @param {Cell} at */
  function shown(kind, at) {
    if (kind === "digit" && at in position.givens) return [position.givens[at]];
    return isOpen(position, kind, at) ? [markAt(position.marks, kind, at) ?? []].flat() : [];
  }
  const kind = [sheet, "digit", "colour", "centre", "corner", ...position.marks.keys()].find(
    (each) => shown(each, cell).length > 0,
  );
  if (!kind) return [cell];
  const wanted = shown(kind, cell);
  return all.filter((other) => wanted.every((value) => shown(kind, other).includes(value)));
}

/**
 * Whether a sheet shows in a cell. A given covers the player's digit, and any digit covers pencil marks.
 * @param {Position} position
 * @param {string} sheet
 * @param {Cell} cell
 */
export function isOpen({ marks, givens }, sheet, cell) {
  if (sheet === "digit") return !(cell in givens);
  if (sheet === "corner" || sheet === "centre") return !(cell in givens) && markAt(marks, "digit", cell) === null;
  return true;
}
