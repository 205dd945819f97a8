import { Grid } from "../../src/board/grid.js";
import { edited } from "../../src/play/work.js";

export function gridOf(size, wrap = {}, extras = [], cells = {}) {
  return new Grid({
    height: size,
    width: size,
    wrap: { horizontal: false, vertical: false, ...wrap },
    extras,
    scene: { cells },
  });
}

export const marksOf = (...edits) => edited(new Map(), edits);
