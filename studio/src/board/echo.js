import { svg } from "../ui/dom.js";
import { side } from "./grid.js";

/** @import { Grid } from "./grid.js" */

/**
 * Beside each wrapping edge, a window on the far column or row. It copies each part apart, because the browser makes a
 * copy anew whenever anything in it changes.
 * @param {Grid} grid
 * @param {SVGElement[]} parts
 */
export function echoNodes({ width, height, wrap }, parts) {
  const [right, bottom] = [width * side, height * side];
  const windows = [
    ...(wrap.horizontal
      ? [
          [-side, 0, right - side, 0, side, bottom],
          [right, 0, 0, 0, side, bottom],
        ]
      : []),
    ...(wrap.vertical
      ? [
          [0, -side, 0, bottom - side, right, side],
          [0, bottom, 0, 0, right, side],
        ]
      : []),
  ];
  return windows.map(([x, y, ...view]) =>
    svg(
      "svg",
      { x, y, width: view[2], height: view[3], viewBox: view.join(" ") },
      svg("rect", { class: "paper", width: right, height: bottom }),
      parts.map(({ id }) => svg("use", { href: `#${id}` })),
    ),
  );
}
