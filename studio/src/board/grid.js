// Where cells are, and which are neighbours. Rows and columns count from 1; lengths are in hundredths of a cell.

/** @import { Cell, Description } from "../api/protocol.js" */

/** @typedef {[number, number]} Point */

/**
 * What lies under a point. Beyond a wrapping edge lie the cells of the far side.
 * @typedef {object} Spot
 * @property {number} x
 * @property {number} y
 * @property {number} row Below 1 or above the height outside the grid, wrapping or not.
 * @property {number} column
 * @property {Cell | null} cell
 * @property {boolean} central Clear of the cell's corners, which a diagonal drag clips by accident.
 * @property {[Cell, Cell] | null} edge The cell, and its neighbour across the nearest side.
 * @property {{row: number, column: number}} corner The nearest crossing of grid lines, from 0.
 */

export const side = 100;

/** Up, right, down and left, as steps in row and column. */
export const directions = /** @type {const} */ ([
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
]);

export class Grid {
  /** @type {Map<Cell, Point>} */
  #origins = new Map();
  /** @type {Map<Cell, {row: number, column: number}>} */
  #positions = new Map();

  /** @param {Pick<Description, "height" | "width" | "wrap" | "extras"> & {scene: Pick<Description["scene"], "cells">}} puzzle */
  constructor({ height, width, wrap, extras, scene }) {
    this.height = height;
    this.width = width;
    this.wrap = wrap;
    this.extras = extras;
    for (let row = 1; row <= height; row++) {
      for (let column = 1; column <= width; column++) {
        this.#positions.set(this.name(row, column), { row, column });
        this.#origins.set(this.name(row, column), [(column - 1) * side, (row - 1) * side]);
      }
    }
    /** The grid's own cells, row-major. */
    this.cells = [...this.#positions.keys()];
    for (const cell of extras.flatMap((extra) => extra.cells))
      if (scene.cells[cell]) this.#origins.set(cell, scene.cells[cell]);
    /** Those, then the extra cells. */
    this.all = [...this.#origins.keys()];
  }

  /** @param {number} row @param {number} column */
  name(row, column) {
    return `r${row}c${column}`;
  }

  /** @param {Cell} cell */
  has(cell) {
    return this.#origins.has(cell);
  }

  /**
   * Null for an extra cell.
   * @param {Cell} cell
   */
  position(cell) {
    return this.#positions.get(cell) ?? null;
  }

  /**
   * The top left corner, also of a square beyond the grid such as r0c3.
   * @param {Cell} cell
   * @returns {Point}
   */
  origin(cell) {
    const known = this.#origins.get(cell);
    if (known) return known;
    const [, row = 1, column = 1] = cell.match(/^r(-?\d+)c(-?\d+)$/) ?? [];
    return [(Number(column) - 1) * side, (Number(row) - 1) * side];
  }

  /** @param {Cell} cell @returns {Point} */
  centre(cell) {
    const [x, y] = this.origin(cell);
    return [x + side / 2, y + side / 2];
  }

  /**
   * The cell there, going round wrapping edges.
   * @param {number} row
   * @param {number} column
   */
  at(row, column) {
    const cell = this.name(
      this.wrap.vertical ? around(row, this.height) : row,
      this.wrap.horizontal ? around(column, this.width) : column,
    );
    return this.#positions.has(cell) ? cell : null;
  }

  /** @param {Cell} cell @param {number} down @param {number} right */
  step(cell, down, right) {
    const from = this.position(cell);
    return from && this.at(from.row + down, from.column + right);
  }

  /**
   * The step from a cell to an orthogonal neighbour, or null if it is not one.
   * @param {Cell} from
   * @param {Cell} to
   */
  direction(from, to) {
    const ways = directions.filter(([down, right]) => from !== to && this.step(from, down, right) === to);
    // On a wrapping grid two cells wide, both ways lead there. Take the one that stays inside.
    const [[x, y], [toX, toY]] = [this.origin(from), this.origin(to)];
    return ways.find(([down, right]) => x + right * side === toX && y + down * side === toY) ?? ways[0] ?? null;
  }

  /** @param {Cell} a @param {Cell} b */
  adjacent(a, b) {
    return this.direction(a, b) !== null;
  }

  /**
   * Where the cursor goes: the next cell that way, extra cells included, or else round to the far side.
   * @param {Cell} cell
   * @param {number} down
   * @param {number} right
   */
  next(cell, down, right) {
    const [x, y] = this.origin(cell);
    const others = this.all.map((other) => {
      const [otherX, otherY] = this.origin(other);
      const [dx, dy] = [otherX - x, otherY - y];
      return { other, ahead: dx * right + dy * down, aside: Math.abs(dx * down + dy * right) };
    });
    const inLine = others
      .filter(({ aside }) => aside <= side / 2)
      .sort((a, b) => a.ahead - b.ahead || a.aside - b.aside);
    // Some extra cells are in line with no row or column. They lead to the nearest cell that way, and it to them.
    const beyond = others
      .filter(({ other, ahead }) => ahead >= side && (this.#isStranded(cell) || this.#isStranded(other)))
      .sort((a, b) => a.ahead + a.aside - b.ahead - b.aside);
    return (inLine.find(({ ahead }) => ahead > 0) ?? beyond[0] ?? inLine[0]).other;
  }

  /**
   * Whether no row or column of the grid leads to an extra cell.
   * @param {Cell} cell
   */
  #isStranded(cell) {
    const [x, y] = this.centre(cell);
    return (x < 0 || x > this.width * side) && (y < 0 || y > this.height * side);
  }

  /**
   * A row-major list by cell, without its nulls.
   * @template Value
   * @param {readonly (Value | null)[]} list
   * @param {Cell[]} [cells]
   * @returns {Record<Cell, Value>}
   */
  byCell(list, cells = this.cells) {
    return Object.fromEntries(cells.flatMap((cell, index) => (list[index] == null ? [] : [[cell, list[index]]])));
  }

  /** @param {number} x @param {number} y @returns {Spot} */
  spot(x, y) {
    const [row, column] = [Math.floor(y / side) + 1, Math.floor(x / side) + 1];
    const covers = (/** @type {Cell} */ cell) =>
      this.centre(cell).every((middle, axis) => Math.abs([x, y][axis] - middle) <= side / 2);
    const extra = this.all.slice(this.cells.length).find(covers);
    const cell = extra ?? this.at(row, column);
    const [middleX, middleY] = extra ? this.centre(extra) : [(column - 0.5) * side, (row - 0.5) * side];
    const [dx, dy] = [x - middleX, y - middleY];
    const across =
      cell && (Math.abs(dx) > Math.abs(dy) ? this.step(cell, 0, dx < 0 ? -1 : 1) : this.step(cell, dy < 0 ? -1 : 1, 0));
    return {
      x,
      y,
      row,
      column,
      cell,
      central: Math.hypot(dx, dy) <= side * 0.52,
      edge: cell && across ? [cell, across] : null,
      corner: { row: Math.round(y / side), column: Math.round(x / side) },
    };
  }
}

/** @param {number} place @param {number} count */
function around(place, count) {
  return ((((place - 1) % count) + count) % count) + 1;
}
