// The interactive grid: a puzzle's picture, with overlays, a selection and gestures.

import { fill, freshId, h, svg } from "../ui/dom.js";
import { echoNodes } from "./echo.js";
import { Grid, side } from "./grid.js";
import { isHidden } from "./hidden.js";
import { layerPicture, layerRanks } from "./layers.js";
import { fogCover, fogHole, highlight, squares } from "./overlays.js";
import { refill, setIfNew } from "./patch.js";
import { trackPointer } from "./pointer.js";
import { sceneNodes, stepAside } from "./scene.js";
import { Selection, selectByKey, selecting } from "./selection.js";

/** @import { Cell, Depth, Description } from "../api/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Point } from "./grid.js" */
/** @import { Gesture } from "./pointer.js" */
/** @import { Sheet } from "./sheets.js" */

/** @typedef {ReturnType<typeof createBoard>} Board */
/** @typedef {Depth | "top"} Level */

/** From the bottom. At each level, overlays lie on the picture's own items. */
const levels = /** @type {const} */ (["tint", "shading", "under", "grid", "route", "over", "digit", "top"]);

/**
 * @param {Description} puzzle
 * @param {{label?: string, echo?: boolean, margin?: number}} [options] `echo` puts a faint copy of the far column or
 *   row beside a wrapping edge. `margin` is the least room round the grid.
 */
export function createBoard(puzzle, { label = "Puzzle grid", echo = true, margin = 0 } = {}) {
  let grid = new Grid(puzzle);
  const selection = new Selection();
  const selectionGesture = selecting(selection);
  let gesture = selectionGesture;
  /** @type {Map<string, SVGGElement>} */
  const overlays = new Map();
  /** @type {SVGElement[]} */
  let itemNodes = [];
  /** @type {Map<Cell, SVGElement>} */
  let targets = new Map();
  /** @type {Set<Cell>} */
  let fogged = new Set();

  const fogClip = svg("clipPath", { id: freshId() });
  const newPart = () => svg("g", { id: freshId() });
  const fog = newPart();
  const sheets = levels.map((level) => ({ level, own: newPart(), added: newPart() }));
  const parts = [fog, ...sheets.flatMap(({ own, added }) => [own, added])];
  const echoes = svg("g", { class: "echo" });
  const paper = svg("g", { class: "paper" });
  const rows = svg("g", { class: "targets" });
  const surface = svg(
    "svg",
    { role: "presentation" },
    svg("g", { "aria-hidden": "true" }, fogClip, echoes, paper, parts),
    rows,
  );
  const element = h(
    "div",
    { class: "board", tabindex: 0, role: "grid", "aria-label": label, "aria-multiselectable": "true" },
    surface,
  );

  const reach = () => [grid.wrap.horizontal, grid.wrap.vertical].map((wraps) => (echo && wraps ? side : 0));

  /** @param {Point} point */
  function isShown([x, y]) {
    const [reachX, reachY] = reach();
    const isInside =
      (x >= -reachX && x < grid.width * side + reachX && y >= 0 && y < grid.height * side) ||
      (y >= -reachY && y < grid.height * side + reachY && x >= 0 && x < grid.width * side);
    return isInside || !grid.position(grid.spot(x, y).cell ?? "");
  }

  /** @param {Description} next */
  function setPuzzle(next) {
    puzzle = next;
    grid = new Grid(puzzle);
    itemNodes = sceneNodes(puzzle.scene);
    showItems();
    targets = new Map(grid.all.map((cell) => [cell, cellTarget(grid, cell)]));
    const byRow = [
      ...chunks(grid.squares, grid.width).filter((row) => row.some((cell) => grid.has(cell))),
      ...grid.extras.flatMap((extra) => chunks(extra.cells, extra.width)),
    ];
    fill(
      rows,
      byRow.map((cells) =>
        svg(
          "g",
          { role: "row" },
          cells.map((cell) => targets.get(cell)),
        ),
      ),
    );
    fill(paper, svg("path", { d: squares(grid, grid.all) }));
    fill(echoes, echo && echoNodes(grid, parts));
    setMargin(margin);
    const cursor = selection.cursor && grid.has(selection.cursor) ? selection.cursor : null;
    const kept = selection.cells.filter((cell) => grid.has(cell));
    if (kept.length < selection.cells.length || cursor !== selection.cursor) selection.set(kept, cursor);
    else showSelection();
  }

  function showItems() {
    const { items } = puzzle.scene;
    for (const { level, own } of sheets)
      fill(
        own,
        itemNodes.filter((_, index) => items[index].depth === level && !isHidden(grid, items[index], fogged)),
      );
  }

  /** @param {number} room */
  function setMargin(room) {
    margin = room;
    const [left, top, width, height] = puzzle.scene.bounds;
    const [roomX, roomY] = reach().map((echoed) => Math.max(echoed, margin));
    const [x, y] = [Math.min(left, -roomX), Math.min(top, -roomY)];
    const size = [
      Math.max(left + width, grid.width * side + roomX) - x,
      Math.max(top + height, grid.height * side + roomY) - y,
    ];
    surface.setAttribute("viewBox", [x, y, ...size].join(" "));
    element.style.setProperty("--shape", size.join(" / "));
    element.style.setProperty("--extent", `${size[0]}px`);
  }

  /**
   * Replaces the overlay of that name.
   * @param {string} name
   * @param {Level} level
   * @param {Child} nodes
   */
  function paint(name, level, nodes) {
    const group = overlays.get(name) ?? svg("g", { "data-overlay": name });
    overlays.set(name, group);
    refill(group, nodes);
    const { added } = sheets[levels.indexOf(level)];
    if (group.parentNode !== added) added.append(group);
  }

  function showSelection() {
    const [x, y] = grid.origin(selection.cursor ?? grid.cells[0]);
    const cursor = svg("rect", { class: "cursor", x, y, width: side, height: side, rx: 4 });
    paint("selection", "under", highlight(grid, selection.cells, "selected"));
    paint("cursor", "top", cursor);
    for (const [cell, target] of targets) setIfNew(target, "aria-selected", String(selection.has(cell)));
    element.setAttribute("aria-activedescendant", targets.get(selection.cursor ?? grid.cells[0])?.id ?? "");
  }

  selection.onChange(showSelection);
  trackPointer(
    surface,
    () => grid,
    () => gesture,
    isShown,
  );
  setPuzzle(puzzle);

  return {
    element,
    selection,
    get grid() {
      return grid;
    },
    setPuzzle,
    setMargin,
    paint,

    /** @param {Gesture | null} next null brings back selecting */
    setGesture(next) {
      gesture = next ?? selectionGesture;
    },

    /**
     * Moves or changes the selection, if the key is one that does.
     * @param {KeyboardEvent} event
     */
    handleKey(event) {
      const isHandled = selectByKey(selection, grid, event);
      if (isHandled) event.preventDefault();
      return isHandled;
    },

    /**
     * Paints the layers, other than digits, in place of the last ones.
     * @param {(name: string) => Sheet | undefined} sheetOf
     */
    showLayers(sheetOf) {
      const ranks = layerRanks(puzzle.layers);
      const painted = puzzle.layers.flatMap((layer, index) => {
        const sheet = sheetOf(layer.name);
        if (!sheet?.size) return [];
        const { level, nodes } = layerPicture(grid, layer, sheet, ranks[index]);
        return [{ level, nodes: svg("g", { class: `layer-${ranks[index] % 4}` }, nodes) }];
      });
      for (const level of /** @type {const} */ (["shading", "route", "digit"])) {
        paint(
          `layers-${level}`,
          level,
          painted.filter((layer) => layer.level === level).map((layer) => layer.nodes),
        );
      }
    },

    /**
     * Hides the puzzle's own picture in these cells. Overlays still show.
     * @param {Cell[]} cells
     */
    setFog(cells) {
      if (String(cells) === String([...fogged])) return;
      fogged = new Set(cells);
      showItems();
      refill(fog, cells.length > 0 && fogCover(grid, cells));
      refill(fogClip, fogHole(grid, cells));
      for (const { level, own } of sheets)
        own.style.clipPath = cells.length > 0 && level !== "grid" ? `url(#${fogClip.id})` : "";
    },

    /**
     * Shrinks the pictures that fill these cells into a corner, to make room for what is written there.
     * @param {Cell[]} cells
     */
    makeRoom(cells) {
      const taken = new Set(cells);
      puzzle.scene.items.forEach(({ aside }, index) => {
        if (aside) stepAside(itemNodes[index], taken.has(aside.cell) ? aside : null);
      });
    },

    /**
     * Says what each cell holds, for screen readers.
     * @param {(cell: Cell) => string} contents
     */
    describe(contents) {
      for (const [cell, target] of targets) setIfNew(target, "aria-label", `${cell}: ${contents(cell)}`);
    },
  };
}

/** @param {Grid} grid @param {Cell} cell */
function cellTarget(grid, cell) {
  const [x, y] = grid.origin(cell);
  return svg("rect", {
    id: freshId(),
    role: "gridcell",
    "data-cell": cell,
    "aria-label": cell,
    x,
    y,
    width: side,
    height: side,
  });
}

/** @param {Cell[]} cells @param {number} length */
function chunks(cells, length) {
  return Array.from({ length: Math.ceil(cells.length / length) }, (_, index) =>
    cells.slice(index * length, (index + 1) * length),
  );
}
