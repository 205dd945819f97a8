import { Listeners } from "../ui/listeners.js";

/** @import { Cell } from "../api/protocol.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Gesture } from "./pointer.js" */

/** The chosen cells, and the cursor from which the keys move. */
export class Selection {
  /** @type {Set<Cell>} */
  #cells = new Set();
  #listeners = new Listeners();
  /** @type {Cell | null} */
  cursor = null;
  /** Whether a plain click or tap adds to the selection, as Ctrl makes it do. */
  sticky = false;

  /** In the order chosen. */
  get cells() {
    return [...this.#cells];
  }

  /** @param {Cell} cell */
  has(cell) {
    return this.#cells.has(cell);
  }

  /** @param {Cell[]} cells @param {Cell | null} [cursor] */
  set(cells, cursor = cells.at(-1) ?? this.cursor) {
    this.#cells = new Set(cells);
    this.cursor = cursor;
    this.#listeners.tell(undefined);
  }

  /** @param {Cell} cell */
  add(cell) {
    if (!this.has(cell) || this.cursor !== cell) this.set([...this.#cells, cell]);
  }

  /** @param {Cell} cell */
  remove(cell) {
    if (this.has(cell))
      this.set(
        this.cells.filter((other) => other !== cell),
        cell,
      );
  }

  clear() {
    this.set([]);
  }

  /** @param {() => void} listener */
  onChange(listener) {
    return this.#listeners.add(listener);
  }
}

/**
 * Clicking and dragging to select. With Shift or Ctrl, a drag that starts on a selected cell deselects.
 * @param {Selection} selection
 * @returns {Gesture}
 */
export function selecting(selection) {
  let isRemoving = false;
  return {
    start({ cell }, event) {
      const isExtending = selection.sticky || event.shiftKey || event.ctrlKey || event.metaKey;
      isRemoving = isExtending && cell !== null && selection.has(cell);
      if (!isExtending) selection.set(cell ? [cell] : []);
      else if (cell) selection[isRemoving ? "remove" : "add"](cell);
    },
    move({ cell, central }) {
      if (cell && central) selection[isRemoving ? "remove" : "add"](cell);
    },
    end() {},
  };
}

/** @type {Record<string, [number, number] | undefined>} */
const moves = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  KeyW: [-1, 0],
  KeyS: [1, 0],
  KeyA: [0, -1],
  KeyD: [0, 1],
};

/**
 * The step in row and column that an arrow, or one of WASD, stands for. Ctrl with a letter is left for shortcuts.
 * @param {KeyboardEvent} event
 */
export function keyDirection(event) {
  return moves[event.key] ?? (event.ctrlKey || event.metaKey ? undefined : moves[event.code]) ?? null;
}

/**
 * Moves or changes the selection, and says whether the key was one that does.
 * @param {Selection} selection
 * @param {Grid} grid
 * @param {KeyboardEvent} event
 */
export function selectByKey(selection, grid, event) {
  if (event.altKey) return false;
  const command = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : null;
  const direction = keyDirection(event);
  if (direction) {
    const cell = selection.cursor ? grid.next(selection.cursor, ...direction) : grid.cells[0];
    if (event.shiftKey || command) selection.add(cell);
    else selection.set([cell]);
  } else if (event.key === "Escape" && selection.cells.length > 0) selection.clear();
  else if (command === "a") selection.set(event.shiftKey ? [] : grid.all, selection.cursor ?? grid.cells[0]);
  else if (command === "i" && !event.shiftKey) selection.set(grid.all.filter((cell) => !selection.has(cell)));
  else return false;
  return true;
}
