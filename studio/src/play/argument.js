// The argument of a step, drawn on the grid: candidates and those that go, what it finds, a chain's moves, colours and links.

import { centreMarks, digits, known, lettering, squares, stepData } from "../board/overlays.js";
import { numberOf } from "../board/sheets.js";
import { svg } from "../ui/dom.js";
import { holdsDigits } from "./answer.js";
import { listsOn, numbersOn } from "./work.js";

/** @import { Cell, Change, Description, Step } from "../api/protocol.js" */
/** @import { Board } from "../board/board.js" */
/** @import { Grid } from "../board/grid.js" */
/** @import { Position } from "./moves.js" */

/** Of the player's colours, those that are easiest to tell apart. */
const hues = [8, 4, 6, 9, 3];

/**
 * Draws a step, or with none takes the drawing away.
 * @param {{board: Board, puzzle: Description}} stage
 * @param {Step | null} step
 * @param {Position} position what is on the grid already
 */
export function paintArgument({ board, puzzle }, step, { marks, givens }) {
  const { grid } = board;
  const entered = numbersOn(marks, "digit");
  const [filled, pencilled] = [{ ...entered, ...givens }, { ...listsOn(marks, "corner"), ...listsOn(marks, "centre") }];
  const makeRoom = (/** @type {Cell[]} */ more) => board.makeRoom([...Object.keys({ ...entered, ...pencilled }), ...more]);
  const colours = step?.colours.map((cells, index) =>
    svg("path", { class: `hue colour-${hues[index % hues.length]}`, d: squares(grid, cells.filter((cell) => grid.has(cell))) }),
  );
  board.paint("argument-colours", "shading", colours);
  if (!step) {
    makeRoom([]);
    return board.paint("argument", "top", null);
  }

  // Inner cases exclude each other, so only the outer line of a chain is drawn.
  const moves = step.chain.flatMap((link, index) => (link.depth === 0 ? [{ ...link, number: index + 1 }] : []));
  const supposed = moves.flatMap(({ changes }) => changes).filter((change) => !step.changes.some((found) => overrules(grid, found, change)));
  const [found, followed] = [step.changes, supposed].map((changes) => placed(grid, changes, filled));
  const open = step.candidates.filter(({ cells: [cell] }) => !(cell in filled || cell in found || cell in followed));
  const pencil = Object.fromEntries(open.map(({ cells: [cell], possible }) => [cell, possible.map((digit) => numberOf(grid, digit))]));
  /** @type {(cell: Cell, digit: number) => string} */
  const standing = (cell, digit) => {
    const goes = step.changes.some((change) => holdsDigits(grid, change) && change.cells[0] === cell && change.removed.some((gone) => numberOf(grid, gone) === digit));
    return goes ? "bad gone" : "kept";
  };
  const covered = Object.keys({ ...pencil, ...found, ...followed }).filter((cell) => grid.has(cell));
  makeRoom(covered);
  board.paint("argument", "top", [
    // It covers the player's own pencil marks.
    covered.filter((cell) => cell in pencilled).map((cell) => svg("rect", { class: "backing", x: grid.origin(cell)[0] + 14, y: grid.origin(cell)[1] + 14, width: 72, height: 72, rx: 14 })),
    svg("g", { class: "supposed" }, signs(grid, puzzle, supposed), digits(grid, followed)),
    svg("g", { class: "found" }, signs(grid, puzzle, step.changes), digits(grid, found)),
    centreMarks(grid, pencil, standing),
    step.links.map(([a, b]) => svg("path", { class: "link", d: `M${grid.centre(a)}L${grid.centre(b)}` })),
    badges(grid, moves.flatMap(({ number, changes }) => changes.slice(0, 1).flatMap(({ cells }) => cells.slice(0, 1).map((cell) => ({ number, cell }))))),
  ]);
}

/** Whether a finding takes the place of what was supposed. @type {(grid: Grid, found: Change, supposed: Change) => boolean} */
function overrules(grid, found, supposed) {
  return found.layer === supposed.layer && String(found.cells) === String(supposed.cells) && (found.value !== null || !holdsDigits(grid, found));
}

/** @type {(grid: Grid, changes: Change[], filled: Record<Cell, number>) => Record<Cell, number>} */
function placed(grid, changes, filled) {
  const entries = changes.flatMap((change) =>
    change.value !== null && holdsDigits(grid, change) && !(change.cells[0] in filled) ? [[change.cells[0], numberOf(grid, change.value)]] : [],
  );
  return Object.fromEntries(known(grid, Object.fromEntries(entries)));
}

/**
 * What changes say of the other layers: a line for a step or a border, a square for a shaded cell, a ring for yes and a cross for no.
 * @type {(grid: Grid, puzzle: Description, changes: Change[]) => SVGElement[]}
 */
function signs(grid, { layers }, changes) {
  return changes.flatMap(/** @returns {SVGElement[]} */ ({ layer, cells, value, item }) => {
    const kind = layers.find(({ name }) => name === layer)?.kind;
    if (!kind || value === null || cells.length === 0 || (item !== undefined && value === 0)) return [];
    const [[x, y], [toX, toY]] = [cells[0], cells[cells.length - 1]].map((cell) => grid.centre(cell));
    const corner = grid.has(cells[0]) ? [x - 33, y + 33] : [x, y];
    const cross = (/** @type {number[]} */ at) => svg("path", { class: "sign", d: `M${at}m-9-9l18 18m0-18l-18 18` });
    if (kind === "choice") return [svg("path", { class: "patch", d: squares(grid, cells.filter((cell) => grid.has(cell))) })];
    if (kind === "number" || kind === "numbers") return [lettering([x + 32, y + 33], 28, "mark", String(value))];
    if (kind === "shading") return [value ? svg("path", { class: "patch", d: squares(grid, cells) }) : cross(corner)];
    if (cells.length === 1) return [value ? svg("circle", { class: "sign", cx: corner[0], cy: corner[1], r: 9 }) : cross(corner)];
    if (value) return [svg("path", { class: "way", d: stepData(grid, cells[0], cells[1]) })];
    const [down, right] = grid.has(cells[0]) ? grid.offset(cells[0], cells[1]) : [(toY - y) / 100, (toX - x) / 100];
    const middle = [x + 50 * right, y + 50 * down];
    return [kind === "regions" ? svg("path", { class: "sign", d: `M${middle}m${-50 * down} ${-50 * right}l${100 * down} ${100 * right}` }) : cross(middle)];
  });
}

/** The numbers of a chain's lines. @type {(grid: Grid, moves: {number: number, cell: Cell}[]) => SVGElement[]} */
function badges(grid, moves) {
  return moves.map(({ number, cell }, index) => {
    const earlier = Math.min(2, moves.slice(0, index).filter((other) => other.cell === cell).length);
    const [x, y] = [grid.centre(cell)[0] + 34, grid.centre(cell)[1] - 34 + 32 * earlier];
    return svg("g", { class: "order" }, svg("circle", { cx: x, cy: y, r: 16 }), lettering([x, y], 22, "mark", String(number)));
  });
}
