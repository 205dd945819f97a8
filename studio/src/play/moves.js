// What a key does to the selected cells.

import { listSheets, markAt } from "./work.js";

/** @import { Cell } from "../api/protocol.js" */
/** @import { MarkEdit, Marks } from "./work.js" */

/** @typedef {{marks: Marks, givens: Record<Cell, number>}} Position `givens` are those on show. */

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
 * Clears one kind of mark from the cells: the tool's own if there is any, or else the first kind that there is.
 * @param {Position} position
 * @param {string} sheet the tool's
 * @param {Cell[]} cells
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
    const places = [...(position.marks.get(kind)?.keys() ?? [])].filter((place) =>
      place.split(" ").some((cell) => chosen.has(cell) && isOpen(position, kind, cell)),
    );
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
