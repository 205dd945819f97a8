// Where a path may be drawn. Under fog its own steps would give the walls away, so there any step of their kind will do.

import { kindOf } from "../board/places.js";

/** @import { Cell } from "../api/protocol.js" */
/** @import { Grid } from "../board/grid.js" */

export class Routes {
  /** @type {Map<Cell, Cell[]>} */
  #next = new Map();
  #kinds = new Set();
  #grid;
  #isHidden;

  /**
   * @param {Grid} grid
   * @param {Cell[][]} steps
   * @param {(place: Cell) => boolean} isHidden
   */
  constructor(grid, steps, isHidden) {
    this.#grid = grid;
    this.#isHidden = isHidden;
    this.onLines = steps.length > 0 && kindOf(steps[0][0]) === "corner";
    for (const [a, b] of steps) {
      this.#kinds.add(this.#kindOf(a, b));
      for (const [from, to] of [[a, b], [b, a]]) this.#next.set(from, [...(this.#next.get(from) ?? []), to]);
    }
  }

  /** @param {Cell} a @param {Cell} b */
  #kindOf(a, b) {
    const [down, right] = this.#grid.offset(a, b).map(Math.abs);
    return Math.max(down, right) > 1 ? "jump" : down === right ? "diagonal" : "orthogonal";
  }

  /** @param {"orthogonal" | "diagonal" | "jump"} kind */
  has(kind) {
    return this.#kinds.has(kind);
  }

  /** @param {Cell} a @param {Cell} b */
  allows(a, b) {
    if (this.#isHidden(a) || this.#isHidden(b)) return a !== b && this.#kinds.has(this.#kindOf(a, b));
    return this.#next.get(a)?.includes(b) ?? false;
  }

  /** Whether only a wall could be in the way. @param {Cell} a @param {Cell} b */
  isNear(a, b) {
    const kind = this.#kindOf(a, b);
    return kind !== "jump" && this.has(kind);
  }

  /** Those that the fog leaves on show. @param {Cell} stop */
  targets(stop) {
    return this.#isHidden(stop) ? [] : (this.#next.get(stop) ?? []).filter((next) => !this.#isHidden(next));
  }

  /** @param {Cell} stop */
  mayJumpFrom(stop) {
    if (this.#isHidden(stop)) return this.has("jump");
    return (this.#next.get(stop) ?? []).some((next) => this.#kindOf(stop, next) === "jump");
  }
}
