// Turns mouse, pen and touch into gestures on the grid.

/** @import { Grid, Point, Spot } from "./grid.js" */

/**
 * @typedef {object} Gesture
 * @property {(spot: Spot, event: PointerEvent) => void} start
 * @property {(spot: Spot, event: PointerEvent) => void} move
 * @property {(event: PointerEvent) => void} end The event is a "pointercancel" if the browser took the gesture away.
 * @property {(spot: Spot | null) => void} [hover]
 */

/** A fast drag is filled in with points this far apart, so that it skips no cell. */
const stride = 12;

/**
 * @param {SVGSVGElement} surface
 * @param {() => Grid} grid
 * @param {() => Gesture} gesture
 * @param {(point: Point) => boolean} isShown whether a cell at that point would be on show
 */
export function trackPointer(surface, grid, gesture, isShown) {
  /** @type {{pointer: number, gesture: Gesture, last: Point} | null} */
  let drag = null;

  /** @param {PointerEvent} event @returns {Point} */
  function pointOf(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(surface.getScreenCTM()?.inverse());
    return [x, y];
  }

  /** @param {Point} point @returns {Spot} */
  function spotAt(point) {
    const spot = grid().spot(...point);
    return isShown(point) ? spot : { ...spot, cell: null, edge: null };
  }

  surface.addEventListener("pointerdown", (event) => {
    if (drag || (event.button !== 0 && event.button !== 2)) return;
    surface.setPointerCapture(event.pointerId);
    drag = { pointer: event.pointerId, gesture: gesture(), last: pointOf(event) };
    drag.gesture.start(spotAt(drag.last), event);
  });

  surface.addEventListener("pointermove", (event) => {
    const [x, y] = pointOf(event);
    if (!drag) return gesture().hover?.(spotAt([x, y]));
    if (event.pointerId !== drag.pointer) return;
    const [fromX, fromY] = drag.last;
    const count = Math.ceil(Math.hypot(x - fromX, y - fromY) / stride);
    drag.last = [x, y];
    for (let done = 1; done <= count; done++) {
      drag.gesture.move(spotAt([fromX + ((x - fromX) * done) / count, fromY + ((y - fromY) * done) / count]), event);
    }
  });

  /** @param {PointerEvent} event */
  function release(event) {
    if (event.pointerId !== drag?.pointer) return;
    const ended = drag.gesture;
    drag = null;
    ended.end(event);
  }

  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);
  surface.addEventListener("pointerleave", () => gesture().hover?.(null));
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
}
