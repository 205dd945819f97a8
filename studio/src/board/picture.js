import { fill, freshId, svg } from "../ui/dom.js";
import { Grid } from "./grid.js";
import { isHidden } from "./hidden.js";
import { fogCover, fogHole } from "./overlays.js";
import { picture } from "./scene.js";

/** @import { Description } from "../api/protocol.js" */

/**
 * A static picture of a puzzle as a player first sees it: under its fog, if it has any.
 * @param {Description} puzzle
 */
export function puzzlePicture(puzzle) {
  const element = picture(puzzle.scene);
  if (!puzzle.fog) return element;
  const grid = new Grid(puzzle);
  const lit = new Set(puzzle.fog.lit);
  const outside = new Set(puzzle.fog.outside.map(({ row, column }) => grid.name(row, column)));
  const fogged = [...grid.cells.filter((cell) => !lit.has(cell)), ...outside];
  const clip = svg("clipPath", { id: freshId() }, fogHole(grid, fogged));
  const covered = new Set(fogged);
  const nodes = [...element.children].map((node, index) => {
    const item = puzzle.scene.items[index];
    return item.depth === "grid" ? node : !isHidden(grid, item, covered) && svg("g", { "clip-path": `url(#${clip.id})` }, node);
  });
  return fill(element, clip, fogCover(grid, fogged), nodes);
}
