// Paints a laid-out picture.

import { svg } from "../ui/dom.js";
import { themed } from "./colour.js";

/** @import { Item, Scene } from "../api/protocol.js" */

/** The middle of a digit or a capital lies this far above the baseline, as a share of the font's size. */
export const middleHeight = 0.35;

/** The widest that a dot is. */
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
  const dots = findDots(items);
  const boxes = [...dots.values()];
  return items.map((item) => {
    if (item.kind === "path") return pathNode(item, dots.has(item));
    const isOnDot = boxes.some(({ x, y, width, height }) => item.x > x && item.x < x + width && item.y > y && item.y < y + height);
    return textNode(item, isOnDot && item.size <= dotSize);
  });
}

/** @param {Item & {kind: "path"}} item @param {boolean} isDot */
function pathNode({ data, fill, stroke, width, dash }, isDot) {
  // A dot keeps its fill. Its rim follows the theme, or a black one would be lost on dark paper.
  /** @type {Record<string, string>} */
  const rim = isDot && !stroke && fill?.[0] === 0 ? { stroke: "var(--dot-rim)", "stroke-width": "2" } : {};
  return svg("path", {
    d: data,
    "stroke-width": width,
    "stroke-dasharray": dash.length > 0 && dash.join(" "),
    style: { fill: themed(fill, isDot), stroke: themed(stroke), ...rim },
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
 * The small round shapes in pure black or white, with their boxes. Rules call these by their colour, as in "a white dot",
 * so the dark theme must not swap them.
 * @param {Item[]} items
 */
function findDots(items) {
  const suspects = items.flatMap((item) => {
    if (item.kind !== "path" || !item.fill || !/[acq]/i.test(item.data)) return [];
    const isBlack = item.fill.join() === "0,0,0,255";
    const isWhite = item.fill.join() === "255,255,255,255" && item.stroke?.join() !== item.fill.join();
    return isBlack || (isWhite && item.stroke) ? [{ item, node: svg("path", { d: item.data }) }] : [];
  });
  /** @type {Map<Item, DOMRect>} */
  const dots = new Map();
  if (suspects.length === 0) return dots;
  const ruler = document.body.appendChild(svg("svg", { class: "visually-hidden" }, suspects.map(({ node }) => node)));
  for (const { item, node } of suspects) {
    const box = node.getBBox();
    if (box.width <= dotSize && Math.abs(box.width - box.height) < 4) dots.set(item, box);
  }
  ruler.remove();
  return dots;
}
