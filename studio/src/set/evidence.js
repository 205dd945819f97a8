// What the search has found, painted on the grid.
import { centreMarks, digits, highlight } from "../board/overlays.js";
import { clashOf } from "./clash.js";
import { differencesOf } from "./wording.js";

/** @import { Candidates, Cell, Description, Layer, LayerValue } from "../api/protocol.js" */
/** @import { Board } from "../board/board.js" */
/** @import { Knowledge } from "./analysis.js" */

/** @typedef {"candidates" | "first" | "second" | "clues"} View */

/** More than this many could not be read in one cell. */
const MOST_MARKS = 12;

/** @type {(entry: Candidates) => number | null} */
const settledValue = ({ possible, open }) => (possible.length === 1 && open.length === 0 ? possible[0] : null);

/**
 * What all solutions share, as partial layers.
 * @type {(puzzle: Description, candidates: Candidates[], cells: Cell[]) => Record<string, LayerValue | undefined>}
 */
function sharedLayers(puzzle, candidates, gridCells) {
  /** @type {(layer: Layer) => LayerValue | undefined} */
  const shared = ({ name, kind }) => {
    const entries = candidates.filter(({ layer }) => layer === name);
    const where = (/** @type {number} */ size, /** @type {number} */ value) =>
      entries.filter((entry) => entry.cells.length === size && settledValue(entry) === value).map(({ cells }) => cells);
    if (kind === "shading") return { shaded: where(1, 1).flat(), unshaded: where(1, 0).flat() };
    if (kind === "regions") return { joined: where(2, 1), parted: where(2, 0) };
    if (kind === "path" || kind === "loop") return { steps: where(2, 1) };
    if (kind !== "numbers") return undefined;
    const values = new Map(entries.map((entry) => [entry.cells[0], settledValue(entry)]));
    return gridCells.map((cell) => values.get(cell) ?? null);
  };
  return Object.fromEntries(puzzle.layers.map((layer) => [layer.name, shared(layer)]));
}

/** @type {(board: Board, known: Knowledge, view: View) => void} */
export function paintEvidence(board, known, view) {
  const { grid } = board;
  const { verdict, details } = known;
  const puzzle = known.inspection?.puzzle;
  /** @type {Record<Cell, number>} */
  const filled = {};
  /** @type {Record<Cell, number[]>} */
  const marks = {};
  /** @type {Record<Cell, number[]>} */
  const unproved = {};
  /** @type {Record<string, LayerValue | undefined>} */
  let layers = {};

  if (puzzle && verdict?.digits && view !== "clues") {
    if (verdict.verdict === "unique" || (verdict.verdict === "multiple" && view !== "candidates")) {
      const solution = (view === "second" && verdict.second) || { digits: verdict.digits, layers: verdict.layers };
      Object.assign(filled, grid.byCell(solution.digits));
      layers = solution.layers;
    } else {
      const candidates = [...known.candidates.values()];
      const holdsDigits = new Set(["digits", ...puzzle.extras.map(({ name }) => name)]);
      for (const entry of candidates.filter(({ layer }) => holdsDigits.has(layer))) {
        const [cell] = entry.cells;
        const [settled, left] = [settledValue(entry), [...entry.possible, ...entry.open]];
        if (settled !== null) filled[cell] = settled;
        else if (left.length <= MOST_MARKS) marks[cell] = left.sort((a, b) => a - b);
        unproved[cell] = entry.open;
      }
      layers = sharedLayers(puzzle, candidates, grid.cells);
    }
    for (const cell of Object.keys(puzzle.givens)) {
      delete filled[cell];
      delete marks[cell];
    }
  }

  const differing = view === "clues" ? [] : [...new Set(Object.values(differencesOf(known)).flat())];
  // A mark that covers the grid would say nothing and hide much.
  const telling = view !== "candidates" || differing.length <= grid.cells.length / 4;
  board.paint("differences", "shading", highlight(grid, telling ? differing : [], "warn"));
  const clashing = clashOf(puzzle?.clues ?? [], details?.clash ?? []);
  const placed = clashing.filter(({ isPlaced }) => isPlaced);
  const blamed = (placed.length > 0 ? placed : clashing).filter(({ cells }) => cells.length <= grid.cells.length / 2);
  board.paint("clash", "shading", highlight(grid, blamed.flatMap(({ cells }) => cells), "bad"));
  board.paint("found", "digit", digits(grid, filled, "found"));
  /** @type {(cell: Cell, digit: number) => string} */
  const look = (cell, digit) => (unproved[cell].includes(digit) ? "faint" : marks[cell].length === puzzle?.digits.length ? "unbound" : "");
  board.paint("candidates", "digit", centreMarks(grid, marks, look));
  board.showLayers(layers);
  board.makeRoom([filled, marks, puzzle?.givens ?? {}].flatMap(Object.keys));
}
