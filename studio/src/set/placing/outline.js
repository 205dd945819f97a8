// Shows a clue that is not in the picture yet, or the part of one that is being changed.
import { highlight, lettering, trail } from "../../board/overlays.js";
import { gestureOf } from "./placement.js";
import { spoken } from "./prompt.js";
import { cellsOf, entriesOf, itemsOf, showValue } from "./values.js";

/** @import { Cell, Parameter } from "../../api/protocol.js" */
/** @import { Grid } from "../../board/grid.js" */
/** @import { Placement } from "./placement.js" */

/** @type {(grid: Grid, placement: Placement, parameters: Parameter[]) => SVGElement[]} */
export function outline(grid, { values, marked }, parameters) {
  /** @type {(cell: Cell, text: string | number) => SVGElement[]} */
  const tag = (cell, text) => {
    const [x, y] = grid.centre(cell);
    return grid.has(cell) ? [lettering([x, y + 33], Math.min(22, 170 / String(text).length), "mark", text)] : [];
  };
  const parts = parameters.flatMap(({ name, type }) => {
    const value = values[name];
    const gesture = gestureOf(type);
    const wash = (/** @type {Cell[]} */ cells) => highlight(grid, cells, "accent");
    if (gesture === "groups")
      return itemsOf(value)
        .map(cellsOf)
        .flatMap((cells) => [...wash(cells), ...(cells.length === 2 ? trail(grid, cells) : [])]);
    const tags =
      type.kind === "map"
        ? entriesOf(value).flatMap(([cell, item]) => tag(String(cell), showValue(type.value, item)))
        : cellsOf(value).flatMap((cell, place) => tag(cell, gesture === "cell" ? spoken(name) : place + 1));
    return [...wash(cellsOf(value)), ...tags];
  });
  return [...parts, ...highlight(grid, marked, "selected")];
}
