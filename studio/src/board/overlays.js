// What is painted on cells, besides the puzzle's own picture.

import { svg } from "../ui/dom.js";
import { directions, side } from "./grid.js";
import { middleHeight } from "./scene.js";

/** @import { Cell } from "../api/protocol.js" */
/** @import { Grid, Point } from "./grid.js" */

/**
 * Text whose middle is at a point.
 * @param {Point} point
 * @param {number} size
 * @param {string} className
 * @param {import("../ui/dom.js").Child} content
 */
export function lettering([x, y], size, className, content) {
  const props = {
    class: `lettering ${className}`,
    x,
    y: y + size * middleHeight,
    "font-size": size,
    "stroke-width": size * 0.14,
  };
  return svg("text", props, content);
}

/**
 * @param {Grid} grid
 * @param {Record<Cell, number | string>} values
 */
export function digits(grid, values, className = "") {
  return known(grid, values).map(([cell, value]) =>
    lettering(grid.centre(cell), Math.min(68, 116 / String(value).length), `digit ${className}`, value),
  );
}

/**
 * Small digits in the middle of cells, on as many lines as they need.
 * @param {Grid} grid
 * @param {Record<Cell, number[]>} marks
 * @param {(cell: Cell, digit: number) => string | null | undefined} [classOf]
 */
export function centreMarks(grid, marks, classOf) {
  return known(grid, marks).flatMap(([cell, values]) => {
    const gap = values.some((value) => value > 9 || value < 0) ? " " : "";
    const length = values.join(gap).length;
    const perLine = Math.ceil(values.length / (length <= 5 ? 1 : Math.max(2, Math.round(Math.sqrt(length / 3)))));
    const lines = Array.from({ length: Math.ceil(values.length / perLine) }, (_, line) =>
      values.slice(line * perLine, (line + 1) * perLine),
    );
    const size = Math.min(28, 140 / Math.max(...lines.map((line) => line.join(gap).length)), 84 / lines.length);
    const [x, y] = grid.centre(cell);
    return lines.map((line, index) => {
      const spans = line.map((value, place) =>
        svg("tspan", { class: classOf?.(cell, value) }, `${place > 0 ? gap : ""}${value}`),
      );
      return lettering([x, y + (index - (lines.length - 1) / 2) * size * 0.95], size, "mark", spans);
    });
  });
}

/** Corners, then sides, then the middle. */
const markPlaces = [
  [18, 19],
  [82, 19],
  [18, 82],
  [82, 82],
  [50, 19],
  [50, 82],
  [18, 50],
  [82, 50],
  [50, 50],
];

/**
 * @param {Grid} grid
 * @param {Record<Cell, number[]>} marks
 * @param {Set<Cell>} [labelled] cells whose top left corner holds a clue
 */
export function cornerMarks(grid, marks, labelled) {
  return known(grid, marks).flatMap(([cell, values]) => {
    const [x, y] = grid.origin(cell);
    const free = markPlaces.slice(labelled?.has(cell) && values.length < markPlaces.length ? 1 : 0);
    const across = Math.ceil(Math.sqrt(values.length));
    const pitch = side / across;
    const places =
      values.length > free.length
        ? values.map((_, index) => [((index % across) + 0.5) * pitch, (Math.floor(index / across) + 0.5) * pitch])
        : free.slice(0, values.length).sort((a, b) => a[1] - b[1] || a[0] - b[0]);
    return values.map((value, index) =>
      lettering([x + places[index][0], y + places[index][1]], Math.min(25, pitch * 0.75), "mark", value),
    );
  });
}

/**
 * A wash over cells, with a rim round them.
 * @param {Grid} grid
 * @param {Cell[]} cells
 * @param {"accent" | "bad" | "good" | "warn" | "selected"} tone
 */
export function highlight(grid, cells, tone) {
  const shown = [...new Set(cells)].filter((cell) => grid.has(cell));
  if (shown.length === 0) return [];
  return [
    svg("path", { class: `wash tone-${tone}`, d: squares(grid, shown) }),
    svg("path", { class: `rim tone-${tone}`, d: rim(grid, shown, tone === "selected" ? 9 : 5) }),
  ];
}

/**
 * A line through cells, such as one being dragged. It breaks where it goes round a wrapping edge.
 * @param {Grid} grid
 * @param {Cell[]} cells
 */
export function trail(grid, cells) {
  const steps = cells.map((cell, index) => stepData(grid, cells[Math.max(index - 1, 0)], cell));
  return [svg("path", { class: "trail", d: steps.join("") })];
}

/**
 * Path data from one cell's centre to another's. Across a wrapping edge, it is a stub to the edge from each.
 * @param {Grid} grid
 * @param {Cell} from
 * @param {Cell} to
 */
export function stepData(grid, from, to) {
  const direction = grid.direction(from, to);
  if (!direction) return `M${grid.centre(from)}L${grid.centre(to)}`;
  const [dx, dy] = [(direction[1] * side) / 2, (direction[0] * side) / 2];
  return `M${grid.centre(from)}l${dx} ${dy}M${grid.centre(to)}l${-dx} ${-dy}`;
}

/** @param {Grid} grid @param {Cell[]} fogged */
export function fogCover(grid, fogged) {
  // The wisps tell it from shading.
  const wisps = fogged.map((cell) => `M${grid.origin(cell)}m14 24q8-6 16 0t16 0m8 54q8-6 16 0t16 0`);
  return [
    svg("path", { class: "fog", d: squares(grid, fogged) }),
    svg("path", { class: "fog-wisp", d: wisps.join("") }),
  ];
}

/**
 * A shape to clip to: everywhere but the fog.
 * @param {Grid} grid
 * @param {Cell[]} fogged
 */
export function fogHole(grid, fogged) {
  return svg("path", { "clip-rule": "evenodd", d: `M-20000-20000h40000v40000h-40000z${squares(grid, fogged)}` });
}

/**
 * Path data for whole cells.
 * @param {Grid} grid
 * @param {Cell[]} cells
 */
export function squares(grid, cells) {
  return cells.map((cell) => `M${grid.origin(cell)}h${side}v${side}h${-side}z`).join("");
}

/**
 * Path data for a band just inside the outline of some cells.
 * @param {Grid} grid
 * @param {Cell[]} cells
 * @param {number} thickness
 */
function rim(grid, cells, thickness) {
  const taken = new Set(cells.map((cell) => String(grid.origin(cell))));
  const bands = [...directions, [-1, -1], [-1, 1], [1, -1], [1, 1]];
  const start = (/** @type {number} */ way) => (way > 0 ? side - thickness : 0);
  const extent = (/** @type {number} */ way) => (way === 0 ? side : thickness);
  return cells
    .map((cell) => grid.origin(cell))
    .flatMap(([x, y]) =>
      bands
        .filter(([down, right]) => !taken.has(String([x + right * side, y + down * side])))
        .map(
          ([down, right]) =>
            `M${x + start(right)} ${y + start(down)}h${extent(right)}v${extent(down)}h${-extent(right)}z`,
        ),
    )
    .join("");
}

/**
 * The entries whose cells the grid has.
 * @template Value
 * @param {Grid} grid
 * @param {Record<Cell, Value>} values
 */
export function known(grid, values) {
  return Object.entries(values).filter(([cell]) => grid.has(cell));
}
