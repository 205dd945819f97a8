// What the search has found, painted on the grid.
import { centreMarks, digits, highlight } from "../board/overlays.js";
import { numberOf, placeOf, reading, solutionSheet, wholeNumbers } from "../board/sheets.js";
import { blamed } from "./clash.js";
import { differencesOf } from "./wording.js";

/** @import { Candidates, Cell, Entry, Layer, Solution } from "../api/protocol.js" */
/** @import { Board } from "../board/board.js" */
/** @import { Sheet } from "../board/sheets.js" */
/** @import { Knowledge } from "./analysis.js" */

/** @typedef {"candidates" | "solutions" | "by hand" | "clues"} View */

/** More than this many could not be read in one cell. */
const MOST_MARKS = 12;

/** @type {(entry: Candidates) => Entry | null} */
const settledValue = ({ possible, open }) => (possible.length === 1 && open.length === 0 ? possible[0] : null);

/** The cells whose digits a person does not find. @type {(known: Knowledge) => Cell[]} */
export const unreached = ({ reached }) =>
  reached?.candidates.filter((entry) => entry.layer === "digits" && settledValue(entry) === null).flatMap(({ cells }) => cells) ?? [];

/**
 * What all solutions share of a layer. Where a path does not go, and what is not chosen, would bury the grid in crosses.
 * @type {(layer: Layer, candidates: Candidates[]) => Sheet}
 */
function sharedSheet(layer, candidates) {
  const settled = candidates.filter((entry) => entry.layer === layer.name).map((entry) => ({ ...entry, value: settledValue(entry) }));
  if ("range" in layer && layer.values.length === 0) return wholeNumbers(layer.range, settled);
  const showsNo = !["path", "loop", "choice"].includes(layer.kind);
  return new Map(settled.flatMap((entry) => (entry.value || (entry.value === 0 && showsNo) ? [[placeOf(layer, entry), Number(entry.value)]] : [])));
}

/**
 * What is left for a layer that the grid cannot show, while the solutions disagree on it.
 * @type {(layer: Layer, candidates: Candidates[]) => string}
 */
function openReading(layer, candidates) {
  const own = candidates.filter((entry) => entry.layer === layer.name && !entry.unit).map((entry) => ({ ...entry, left: [...entry.possible, ...entry.open] }));
  const isOneItem = layer.kind === "choice" && layer.pick === "one";
  const items = isOneItem ? own.filter(({ left }) => left.includes(1)).map((entry) => reading(layer, new Map([[placeOf(layer, entry), 1]]))) : [];
  const all = layer.kind === "number" ? (own[0]?.left.toSorted((a, b) => Number(a) - Number(b)) ?? []) : items.filter(Boolean);
  return all.length > MOST_MARKS ? `${all.length} choices` : all.join(" or ");
}

/**
 * Those that can be looked at: the list if it is longer than the verdict's two.
 * @type {(known: Knowledge) => Solution[]}
 */
export function solutionsOf({ verdict, solutions }) {
  if (solutions && solutions.list.length > 2) return solutions.list;
  return verdict?.digits ? [{ digits: verdict.digits, layers: verdict.layers }, ...(verdict.second ? [verdict.second] : [])] : [];
}

/**
 * The cells in which the solution on show differs from the one before it, or the first from the second.
 * @type {(board: Board, known: Knowledge, page: number) => Cell[]}
 */
function changedCells({ grid }, known, page) {
  const all = solutionsOf(known);
  const [own, other] = [page, page === 0 ? 1 : page - 1].map((index) => grid.byCell(all[index]?.digits ?? []));
  return Object.keys(own).filter((cell) => own[cell] !== other[cell]);
}

/**
 * Gives in words what the grid cannot show, such as "secret: 120".
 * @type {(board: Board, known: Knowledge, view: View, page: number) => string[]} `page` is an index into `solutionsOf`.
 */
export function paintEvidence(board, known, view, page) {
  const { grid } = board;
  const { verdict, reached, counts } = known;
  const puzzle = known.inspection?.puzzle;
  /** @type {Record<Cell, number>} */
  const filled = {};
  /** @type {Record<Cell, number[]>} */
  const marks = {};
  /** @type {Record<Cell, number[]>} */
  const unproved = {};
  /** @type {Map<string, Sheet>} */
  let sheets = new Map();
  /** @type {Candidates[]} */
  let candidates = [];
  const numbers = (/** @type {Entry[]} */ entries) => entries.map((entry) => numberOf(grid, entry));

  if (puzzle && verdict?.digits && view !== "clues") {
    if (view === "solutions" || (verdict.verdict === "unique" && view === "candidates")) {
      const solution = solutionsOf(known)[page];
      const extras = grid.extras.map(({ name, cells }) => grid.byCell(/** @type {Entry[]} */ (solution.layers[name] ?? []), cells));
      for (const [cell, entry] of [grid.byCell(solution.digits), ...extras].flatMap((part) => Object.entries(part))) filled[cell] = numberOf(grid, entry);
      sheets = new Map(puzzle.layers.map((layer) => [layer.name, solutionSheet(grid, layer, solution.layers[layer.name])]));
    } else {
      candidates = view === "by hand" ? (reached?.candidates ?? []) : [...known.candidates.values()];
      const holdsDigits = new Set(["digits", ...puzzle.extras.map(({ name }) => name)]);
      for (const entry of candidates.filter(({ layer }) => holdsDigits.has(layer))) {
        const [cell] = entry.cells;
        const [settled, left] = [settledValue(entry), numbers([...entry.possible, ...entry.open])];
        if (settled !== null) filled[cell] = numberOf(grid, settled);
        else if (left.length <= MOST_MARKS) marks[cell] = left.sort((a, b) => a - b);
        unproved[cell] = numbers(entry.open);
      }
      sheets = new Map(puzzle.layers.map((layer) => [layer.name, sharedSheet(layer, candidates)]));
    }
    for (const cell of [...Object.keys(puzzle.givens), ...puzzle.blanks.known]) {
      delete filled[cell];
      delete marks[cell];
    }
  }

  const isPaged = view === "solutions" && solutionsOf(known).length > 2;
  const ofVerdict = view === "clues" || view === "by hand" ? [] : [...new Set(Object.values(differencesOf(known)).flat())];
  const differing = isPaged ? changedCells(board, known, page) : ofVerdict;
  // A mark that covers the grid would say nothing and hide much.
  const telling = view !== "candidates" || differing.length <= grid.cells.length / 4;
  board.paint("differences", "shading", highlight(grid, telling ? differing : [], "warn"));
  board.paint("clash", "shading", highlight(grid, blamed(known.audit, grid.cells.length).flatMap(({ cells }) => cells), "bad"));
  board.paint("open", "shading", highlight(grid, known.choices?.numbers.flatMap(({ cells }) => cells) ?? [], "accent"));
  const beyond = new Set(view === "candidates" ? unreached(known) : []);
  const digit = (/** @type {[Cell, number]} */ [cell, value]) => digits(grid, { [cell]: value }, beyond.has(cell) ? "found faint" : "found");
  board.paint("found", "digit", Object.entries(filled).flatMap(digit));
  const ones = view === "candidates" ? (counts?.counts.filter(({ layer, count, complete }) => layer === "digits" && complete && count === 1) ?? []) : [];
  const deciding = new Set(ones.map(({ cells, value }) => `${cells} ${numberOf(grid, value)}`));
  const choices = (/** @type {Cell} */ cell) => puzzle && puzzle.digits.length + Number(puzzle.blanks.possible.includes(cell));
  /** @type {(cell: Cell, mark: number) => string} */
  const look = (cell, mark) =>
    unproved[cell].includes(mark) ? "faint" : deciding.has(`${cell} ${mark}`) ? "good deciding" : marks[cell].length === choices(cell) ? "unbound" : "";
  board.paint("candidates", "digit", centreMarks(grid, marks, look));
  board.showLayers((name) => sheets.get(name));
  board.makeRoom([filled, marks, puzzle?.givens ?? {}].flatMap(Object.keys));
  return (puzzle?.layers ?? []).flatMap((layer) => {
    const words = reading(layer, sheets.get(layer.name) ?? new Map()) || openReading(layer, candidates);
    return words ? [`${layer.name}: ${words}`] : [];
  });
}
