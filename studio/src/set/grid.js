// The grid in Set: the last picture that could be drawn, what is known of it, and the pointer and keys on it.
import { createBoard } from "../board/board.js";
import { highlight } from "../board/overlays.js";
import { keyDirection, selecting } from "../board/selection.js";
import { fill, h } from "../ui/dom.js";
import { paintEvidence } from "./evidence.js";
import { placing } from "./placing/gesture.js";
import { createKeys } from "./placing/keys.js";
import { outline } from "./placing/outline.js";
import { cluesAt, cluesOn } from "./placing/picking.js";
import { createViews } from "./views.js";

/** @import { Cell, Description } from "../api/protocol.js" */
/** @import { Gesture } from "../board/pointer.js" */
/** @import { Placer } from "./placing/placer.js" */
/** @import { SetState } from "./set.js" */
/** @import { Skill } from "./views.js" */

/** @typedef {ReturnType<typeof createGrid>} GridPane */

const ROOM_OUTSIDE = 80;

/**
 * @param {SetState} state
 * @param {Placer} placer
 * @param {Description} puzzle What to show until the source has been drawn.
 * @param {Skill} skill
 */
export function createGrid(state, placer, puzzle, skill) {
  const board = createBoard(puzzle, { margin: 6 });
  const { selection } = board;
  const keys = createKeys(placer, board, () => puzzle);
  const stale = h("span", { class: "badge warn stale", hidden: true }, "Out of date until the source is mended");
  const readings = h("p", { class: "readings", role: "status", "aria-label": "Beside the grid" });
  const views = createViews(board, skill, showKnown);

  const current = () => state.known().inspection?.puzzle;
  const nowhere = { edge: false, corner: false, outside: false, lines: false };
  const nextZones = () => placer.nextPlacement?.zones ?? nowhere;
  const strokes = placing(board, nextZones, (stroke) => placer.stroke(stroke));

  const cells = selecting(selection);
  /** A second click on a cell takes the next of its clues. @type {Gesture} */
  const picks = {
    ...cells,
    start(spot, event) {
      const isAgain = !spot.cell || selection.cells.join() === spot.cell;
      const known = current();
      const here = known ? cluesAt(known, board.grid, spot) : [];
      const last = isAgain ? here.findIndex((clue) => clue === placer.clue) : -1;
      cells.start(spot, event);
      placer.select(here[(last + 1) % here.length]);
    },
  };

  board.element.addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const toward = event.shiftKey ? keyDirection(event) : null;
    if ((!isShortcut && keys.press(event.key)) || (toward && keys.markSide(toward, event.ctrlKey || event.metaKey))) event.preventDefault();
    else if (board.handleKey(event) && !keys.isPlacing()) {
      const known = current();
      placer.select(known ? cluesOn(known, selection.cells)[0] : undefined);
    }
  });

  function showPlacer() {
    const { job, clue, tool } = placer;
    const isPlacing = keys.isPlacing();
    const placement = job?.placement;
    board.setGesture(isPlacing ? strokes : picks);
    board.element.classList.toggle("placing", isPlacing);
    // The room stays for as long as the tool does, or the grid would move between two clicks.
    const pointsIn = tool?.parameters.some(({ type }) => type.kind === "direction");
    board.setMargin(pointsIn ? ROOM_OUTSIDE : 6);
    if (!isPlacing) board.paint("stroke", "top", []);
    const shown = !placement ? [] : placer.isPending ? placement.rule.parameters : placement.armed ? [placement.armed] : [];
    board.paint("placement", "top", placement && outline(board.grid, placement, shown));
    const isLocal = clue && clue.cells.filter((cell) => board.grid.has(cell)).length < board.grid.cells.length;
    board.paint("clue", "shading", highlight(board.grid, isLocal && !isPlacing ? clue.cells : [], "accent"));
  }

  function showKnown() {
    const known = state.known();
    const { view, page } = views.show(known);
    fill(readings, paintEvidence(board, known, view, page).map((words) => h("span", { class: "badge" }, words)));
  }

  placer.changes.add(showPlacer);
  selection.onChange(() => views.show(state.known()));

  return {
    element: h("div", { class: "set-grid" }, h("div", { class: "set-board" }, board.element, stale), readings, views.element),
    selection,
    keys,
    showKnown,
    get puzzle() {
      return puzzle;
    },
    focus: () => board.element.focus({ preventScroll: true }),

    /** @param {Description | null} drawn Null leaves the last picture, marked as stale. */
    show(drawn) {
      stale.hidden = !!drawn;
      board.element.classList.toggle("is-stale", !drawn);
      if (drawn) board.setPuzzle((puzzle = drawn));
      board.paint("pointed", "top", []);
      const given = (/** @type {Cell} */ cell) => (cell in puzzle.givens ? board.grid.symbol(puzzle.givens[cell]) : "empty");
      board.describe((cell) => [given(cell), ...cluesOn(puzzle, [cell]).map(({ rule }) => rule)].join(", "));
    },

    /** @param {Cell[]} pointed */
    point: (pointed) => board.paint("pointed", "top", highlight(board.grid, pointed, "good")),
  };
}
