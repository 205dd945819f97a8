// Where cells are, and which are neighbours. Rows and columns count from 1; lengths are in hundredths of a cell.

import { kindOf, locate, squaresAt } from "./places.js";

/** @import { Cell, Description } from "../api/protocol.js" */
/** @import { Stop } from "./places.js" */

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

  /** @type {Map<number, string>} */
  #symbols;

  /** @param {Pick<Description, "height" | "width" | "wrap" | "extras" | "holes" | "digits" | "symbols" | "scene">} puzzle */
  constructor({ height, width, wrap, extras, holes, digits, symbols, scene }) {
    this.height = height;
    this.width = width;
    this.wrap = wrap;
    this.extras = extras;
    this.holes = new Set(holes);
    /** What stands for a blank cell among digits. */
    this.blank = digits[digits.length - 1] + 1;
    this.#symbols = new Map([...symbols, "–"].map((symbol, index) => [digits[0] + index, symbol]));
    /** Cells and holes, row-major. A list of digits has an entry for each. @type {Cell[]} */
    this.squares = [];
    for (let row = 1; row <= height; row++) {
      for (let column = 1; column <= width; column++) {
        const cell = this.name(row, column);
        this.squares.push(cell);
        if (this.holes.has(cell)) continue;
        this.#positions.set(cell, { row, column });
        this.#origins.set(cell, [(column - 1) * side, (row - 1) * side]);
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

  /** A digit as players see it. @param {number} digit */
  symbol(digit) {
    return this.#symbols.get(digit) ?? String(digit);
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
   * The top left corner, also of a square beyond the grid such as r0c3, or of one that is centred on an edge or a corner.
   * @param {Cell} cell
   * @returns {Point}
   */
  origin(cell) {
    const known = this.#origins.get(cell);
    if (known) return known;
    const { row, column } = locate(cell) ?? { row: 1, column: 1 };
    return [(column - 1) * side, (row - 1) * side];
  }

  /** @param {Cell} cell @returns {Point} */
  centre(cell) {
    const [x, y] = this.origin(cell);
    return [x + side / 2, y + side / 2];
  }

  /**
   * A point, brought round the wrapping edges into the grid. On such an edge it lies on both rims.
   * @param {Point} point
   * @returns {Point[]}
   */
  copies(point) {
    const [xs, ys] = [this.wrap.horizontal && this.width * side, this.wrap.vertical && this.height * side].map((length, axis) => {
      const at = length ? ((point[axis] % length) + length) % length : point[axis];
      return length && at === 0 ? [0, length] : [at];
    });
    return xs.flatMap((x) => ys.map((y) => /** @type {Point} */ ([x, y])));
  }

  /** Where a cell, an edge or a corner is shown. @param {Cell} place */
  points(place) {
    return this.has(place) ? [this.centre(place)] : this.copies(this.centre(place));
  }

  /**
   * The cell, edge or corner there, going round wrapping edges. Only those exist that touch a cell.
   * @param {Stop} stop
   */
  placeAt({ row, column }) {
    const place = this.name(this.wrap.vertical ? around(row, this.height) : row, this.wrap.horizontal ? around(column, this.width) : column);
    return this.cellsAt(place).length > 0 ? place : null;
  }

  /**
   * The cells that a place is or touches.
   * @param {Cell} place
   * @returns {Cell[]}
   */
  cellsAt(place) {
    if (kindOf(place) === "cell") return this.has(place) ? [place] : [];
    return squaresAt(place).map(locate).flatMap((at) => (at && this.at(at.row, at.column)) ?? []);
  }

  /** A cell's corners and edges, in reading order. @param {Cell} cell */
  linesRound(cell) {
    const [at, halves] = [this.position(cell), [-0.5, 0, 0.5]];
    const places = at && halves.flatMap((down) => halves.flatMap((right) => this.placeAt({ row: at.row + down, column: at.column + right }) ?? []));
    return places?.filter((place) => place !== cell) ?? [];
  }

  /**
   * The rows and columns from one place to another: round a wrapping edge, if that is shorter and no more than a knight's way.
   * @param {Cell} from
   * @param {Cell} to
   */
  offset(from, to) {
    const [[x, y], [toX, toY]] = [this.origin(from), this.origin(to)];
    const straight = [(toY - y) / side, (toX - x) / side];
    const round = [this.wrap.vertical && this.height, this.wrap.horizontal && this.width].map((count, axis) =>
      count && Math.abs(straight[axis]) > count / 2 ? straight[axis] - Math.sign(straight[axis]) * count : straight[axis],
    );
    return round.every((length) => Math.abs(length) <= 2) && locate(from) && locate(to) ? round : straight;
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

  /** Each cell with the one to its right, and with the one below. */
  neighbourPairs() {
    return this.cells.flatMap((cell) => [this.step(cell, 0, 1), this.step(cell, 1, 0)].flatMap((to) => (to && to !== cell ? [[cell, to]] : [])));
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
   * A row-major list by cell, without its nulls and holes.
   * @template Value
   * @param {readonly (Value | null)[]} list
   * @param {Cell[]} [cells]
   * @returns {Record<Cell, Value>}
   */
  byCell(list, cells = this.squares) {
    return Object.fromEntries(cells.flatMap((cell, index) => (list[index] == null || this.holes.has(cell) ? [] : [[cell, list[index]]])));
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
