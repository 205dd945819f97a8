// Changes to the page that leave alone what is right already.

import { svg } from "../ui/dom.js";

/** @import { Child } from "../ui/dom.js" */

/**
 * Replaces only the children that differ. Most of the grid is the same after a move, and laying out text is slow.
 * @param {SVGElement} parent
 * @param {Child} nodes
 */
export function refill(parent, nodes) {
  const [old, wanted] = [[...parent.children], [...svg("g", null, nodes).children]];
  let [first, last] = [0, 0];
  const most = Math.min(old.length, wanted.length);
  while (first < most && old[first].isEqualNode(wanted[first])) first++;
  while (first + last < most && old[old.length - 1 - last].isEqualNode(wanted[wanted.length - 1 - last])) last++;
  for (const node of old.slice(first, old.length - last)) node.remove();
  for (const node of wanted.slice(first, wanted.length - last))
    parent.insertBefore(node, old[old.length - last] ?? null);
}

/** @param {Element} element @param {string} name @param {string} value */
export function setIfNew(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
