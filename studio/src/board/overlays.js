// What is painted on cells, besides the puzzle's own picture.

import { svg } from "../ui/dom.js";
import { directions, side } from "./grid.js";
import { kindOf, locate, partsOf } from "./places.js";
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
 * @param {Record<Cell, number>} values
 */
export function digits(grid, values, className = "") {
  return known(grid, values).map(([cell, value]) => {
    const symbol = grid.symbol(value);
    const text = lettering(grid.centre(cell), Math.min(68, 116 / symbol.length), `digit ${className}`, symbol);
    return value === grid.blank ? svg("g", null, svg("path", { class: "blank", d: squares(grid, [cell]) }), text) : text;
  });
}

/**
 * Small digits in the middle of cells, on as many lines as they need.
 * @param {Grid} grid
 * @param {Record<Cell, number[]>} marks
 * @param {(cell: Cell, digit: number) => string | null | undefined} [classOf]
 */
export function centreMarks(grid, marks, classOf) {
  return known(grid, marks).flatMap(([cell, values]) => {
    const gap = values.some((value) => grid.symbol(value).length > 1) ? " " : "";
    const lengthOf = (/** @type {number[]} */ some) => some.map((value) => grid.symbol(value)).join(gap).length;
    const length = lengthOf(values);
    const perLine = Math.ceil(values.length / (length <= 5 ? 1 : Math.max(2, Math.round(Math.sqrt(length / 3)))));
    const lines = Array.from({ length: Math.ceil(values.length / perLine) }, (_, line) =>
      values.slice(line * perLine, (line + 1) * perLine),
    );
    const size = Math.min(28, 140 / Math.max(...lines.map(lengthOf)), 84 / lines.length);
    const [x, y] = grid.centre(cell);
    return lines.map((line, index) => {
      const spans = line.map((value, place) =>
        svg("tspan", { class: classOf?.(cell, value) }, `${place > 0 ? gap : ""}${grid.symbol(value)}`),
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
      lettering([x + places[index][0], y + places[index][1]], Math.min(25, pitch * 0.75), "mark", grid.symbol(value)),
    );
  });
}

/**
 * A wash over cells, with a rim round them. Edges and corners get a broad stroke.
 * @param {Grid} grid
 * @param {Cell[]} cells
 * @param {"accent" | "bad" | "good" | "warn" | "selected"} tone
 */
export function highlight(grid, cells, tone) {
  const shown = [...new Set(cells)].filter((cell) => grid.has(cell));
  const lines = cells.filter((place) => kindOf(place) !== "cell").map((place) => edgeData(grid, place));
  const strokes = lines.length > 0 ? [svg("path", { class: `lined tone-${tone}`, d: lines.join("") })] : [];
  if (shown.length === 0) return strokes;
  return [
    ...strokes,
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
 * Path data from one cell or corner to another. Across a wrapping edge, it is a stub to the edge from each.
 * @param {Grid} grid
 * @param {Cell} from
 * @param {Cell} to
 */
export function stepData(grid, from, to) {
  if (!locate(from) || !locate(to)) return `M${grid.centre(from)}L${grid.centre(to)}`;
  const [down, right] = grid.offset(from, to);
  const size = [grid.width * side, grid.height * side];
  /** @type {(start: Point, way: number[]) => {data: string, share: number}} */
  const stub = (start, way) => {
    const shares = way.map((by, axis) => (by === 0 ? 1 : ((by > 0 ? size[axis] : 0) - start[axis]) / by));
    const share = Math.min(1, ...shares);
    return { data: share > 0 ? `M${start}l${way[0] * share} ${way[1] * share}` : "", share };
  };
  const [forth, back] = [from, to].map((end, index) =>
    grid.points(end).map((start) => stub(start, [right, down].map((by) => by * side * (index ? -1 : 1)))),
  );
  return [...forth, ...(forth.some(({ share }) => share === 1) ? [] : back)].map(({ data }) => data).join("");
}

/**
 * Path data along an edge, or for a dot on a corner.
 * @param {Grid} grid
 * @param {Cell} place
 */
export function edgeData(grid, place) {
  const at = locate(place);
  const [first, last] = at && kindOf(place) === "edge" ? partsOf(at).ends : [];
  const [dx, dy] = first ? [(last.column - first.column) * side, (last.row - first.row) * side] : [0, 0];
  return grid.points(place).map(([x, y]) => `M${x - dx / 2} ${y - dy / 2}l${dx} ${dy}`).join("");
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
export function rim(grid, cells, thickness) {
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
