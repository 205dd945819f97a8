import { Grid } from "../../src/board/grid.js";
import { edited } from "../../src/play/work.js";

export function gridOf(size, wrap = {}, extras = [], cells = {}, holes = []) {
  return new Grid({
    height: size,
    width: size,
    wrap: { horizontal: false, vertical: false, ...wrap },
    extras,
    holes,
    digits: [1, 2, 3, 4],
    symbols: ["1", "2", "3", "4"],
    scene: { cells },
  });
}

export const marksOf = (...edits) => edited(new Map(), edits);
