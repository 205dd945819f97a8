// Follows a drag from centre to centre, or along the grid's lines from corner to corner.

import { side } from "./grid.js";
import { distance, partsOf } from "./places.js";

/** @import { Spot } from "./grid.js" */
/** @import { Stop } from "./places.js" */

/**
 * @typedef {object} Way
 * @property {boolean} [onLines]
 * @property {number} [reach] How near a stop a drag must pass to catch it. A short one leaves room to go diagonally.
 * @property {(from: Stop, to: Stop) => boolean} [mayStep] Without it, steps are orthogonal.
 * @property {boolean} [leaps] A stop that no step leads to is passed over, as on a knight's way.
 */

/** How near a corner a drag must pass to catch it. */
const cornerReach = 30;

/** @type {(spot: Spot, stop: Stop) => number} */
export const lengthTo = ({ x, y }, { row, column }) => Math.hypot(x - (column - 0.5) * side, y - (row - 0.5) * side);

/** @type {(spot: Spot) => Stop} */
export const nearestCorner = ({ corner }) => ({ row: corner.row + 0.5, column: corner.column + 0.5 });

/** @type {(spot: Spot) => Stop} */
export function nearestEdge({ x, y, row, column }) {
  const [dx, dy] = [x - (column - 0.5) * side, y - (row - 0.5) * side];
  return Math.abs(dx) > Math.abs(dy) ? { row, column: column + Math.sign(dx) / 2 } : { row: row + (dy < 0 ? -0.5 : 0.5), column };
}

/** The stops of a drag. Going back to the one before takes the last leg away. */
export class Trail {
  /** @type {Stop[]} */
  #stops = [];
  #start;
  #way;
  hasMoved = false;

  /** @param {Spot} start @param {Way} way */
  constructor(start, way) {
    this.#start = start;
    this.#way = { reach: way.onLines ? cornerReach : side, mayStep: isOrthogonal, ...way };
    const first = way.onLines ? this.#stopAt(start) : start;
    if (first) this.#stops.push(first);
  }

  /** @param {Spot} spot */
  #stopAt(spot) {
    const stop = this.#way.onLines ? nearestCorner(spot) : spot.cell && spot;
    return stop && lengthTo(spot, stop) <= this.#way.reach ? stop : null;
  }

  /** @param {Spot} spot */
  move(spot) {
    const { mayStep, leaps } = this.#way;
    const [stop, last] = [this.#stopAt(spot), this.#stops.at(-1)];
    if (!stop || (last && distance(last, stop) === 0)) return;
    this.hasMoved = true;
    if (last && leaps && !mayStep(last, stop)) return;
    // A drag that starts in the middle of an edge draws all of it, and one that cuts a corner goes round it.
    const ends = last ? [] : partsOf(nearestEdge(this.#start)).ends.filter((end) => distance(end, stop) === 1);
    const elbows = !last || mayStep(last, stop) ? [] : [{ ...stop, row: last.row }, { ...last, row: stop.row }].filter(
      (elbow) => distance(last, stop) === 2 && mayStep(last, elbow) && mayStep(elbow, stop),
    );
    for (const next of [...[...ends, ...elbows].slice(0, 1), stop]) {
      const before = this.#stops.at(-2);
      if (before && distance(before, next) === 0) this.#stops.pop();
      else this.#stops.push(next);
    }
  }

  /** Those that are steps. */
  legs() {
    const legs = this.#stops.slice(1).map((stop, index) => /** @type {[Stop, Stop]} */ ([this.#stops[index], stop]));
    return legs.filter((leg) => this.#way.mayStep(...leg));
  }
}

/** @type {(a: Stop, b: Stop) => boolean} */
function isOrthogonal(a, b) {
  return distance(a, b) === 1;
}
