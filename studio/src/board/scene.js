// Paints a laid-out picture.

import { svg } from "../ui/dom.js";
import { themed } from "./colour.js";

/** @import { Item, Scene } from "../api/protocol.js" */

/** The middle of a digit or a capital lies this far above the baseline, as a share of the font's size. */
export const middleHeight = 0.35;

/** The widest that a white dot is. A larger one is a circle for a digit, which has to follow the paper. */
const dotSize = 42;

/**
 * A scene as a static picture.
 * @param {Scene} scene
 */
export function picture(scene) {
  return svg("svg", { class: "picture", viewBox: scene.bounds.join(" "), "aria-hidden": "true" }, sceneNodes(scene));
}

/**
 * A node for each of a scene's items, in their order.
 * @param {Scene} scene
 */
export function sceneNodes({ items }) {
  const boxes = items.map(dotBox);
  const dots = boxes.filter((box) => box !== null);
  // Coloured artwork in a cell, such as a face, would be a negative of itself with light and dark swapped.
  const illustrated = new Set(
    items.flatMap(({ aside, fill }) => (aside && fill && new Set(fill.slice(0, 3)).size > 1 ? [aside.cell] : [])),
  );
  return items.map((item, index) => {
    const isArtwork = item.aside !== undefined && illustrated.has(item.aside.cell);
    if (item.kind === "path") return pathNode(item, boxes[index] !== null && !isArtwork, isArtwork);
    const isOnDot = dots.some(
      ({ left, top, right, bottom }) => item.x > left && item.x < right && item.y > top && item.y < bottom,
    );
    return textNode(item, isOnDot && item.depth !== "digit");
  });
}

/** @param {Item & {kind: "path"}} item @param {boolean} isDot @param {boolean} isArtwork */
function pathNode({ data, fill, stroke, width, dash }, isDot, isArtwork) {
  // A dot keeps its fill. Its rim follows the theme, or a black one would be lost on dark paper.
  /** @type {Record<string, string>} */
  const rim = isDot && !stroke && fill?.[0] === 0 ? { stroke: "var(--dot-rim)", "stroke-width": "2" } : {};
  return svg("path", {
    d: data,
    "stroke-width": width,
    "stroke-dasharray": dash.length > 0 && dash.join(" "),
    style: { fill: themed(fill, isDot || isArtwork), stroke: themed(stroke, isArtwork), ...rim },
  });
}

/** @param {Item & {kind: "text"}} item @param {boolean} isOnDot */
function textNode({ text, x, y, size, anchor, angle, fill, halo }, isOnDot) {
  const props = {
    class: "scene-text",
    x,
    y: y + size * middleHeight,
    "font-size": size,
    "text-anchor": anchor,
    "stroke-width": size * 0.18,
    transform: angle !== 0 && `rotate(${angle} ${x} ${y})`,
    style: { fill: themed(fill, isOnDot), stroke: themed(halo, isOnDot) },
  };
  return svg("text", props, text);
}

/**
 * The box of a round shape in pure black, or a small one in white, or null for any other item. Rules call these by their colour,
 * as in "a white dot", so the dark theme must not swap them.
 * @param {Item} item
 */
export function dotBox(item) {
  if (item.kind !== "path" || !item.fill || !item.data.includes("C")) return null;
  const [fill, stroke] = [item.fill.join(), item.stroke?.join()];
  if (fill !== "0,0,0,255" && !(fill === "255,255,255,255" && stroke && stroke !== fill)) return null;
  if (numbersIn(item).length > 100) return null;
  const [[left, right], [top, bottom]] = pathExtents(item);
  return (item.fill[0] === 0 || right - left <= dotSize) && Math.abs(right - left - (bottom - top)) < 4
    ? { left, top, right, bottom }
    : null;
}

/** @param {{data: string}} path */
const numbersIn = ({ data }) => data.match(/-?[\d.]+/g)?.map(Number) ?? [];

/**
 * The least and the greatest x, and then y. A scene's path data is all absolute points.
 * @param {{data: string}} path
 */
export function pathExtents(path) {
  const numbers = numbersIn(path);
  return [0, 1].map((axis) =>
    numbers.reduce(([from, to], at, index) => (index % 2 === axis ? [Math.min(from, at), Math.max(to, at)] : [from, to]), [Infinity, -Infinity]),
  );
}

/**
 * Moves an item's node out of the way of a digit, or back.
 * @param {SVGElement} node
 * @param {Item["aside"] | null} aside
 */
export function stepAside(node, aside) {
  node.style.translate = aside ? `${aside.x}px ${aside.y}px` : "";
  node.style.scale = aside ? String(aside.scale) : "";
}
