// Builds elements. Strings always become text nodes, so nothing that a puzzle says can turn into markup.

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | readonly (Leaf | readonly (Leaf | readonly Leaf[])[])[]} Child */

/**
 * Listeners as `onclick`, CSS properties under `style`, and attributes: true is present, false or null absent.
 * @typedef {{[Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => unknown}
 *   & {style?: Record<string, string>} & Record<string, unknown>} Props
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props | null} [props]
 * @param {Child[]} children
 */
export function h(tag, props, ...children) {
  return furnish(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props | null} [props]
 * @param {Child[]} children
 */
export function svg(tag, props, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * Replaces an element's children.
 * @template {Element} Parent
 * @param {Parent} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of /** @type {Leaf[]} */ (children.flat(4))) {
    if (child instanceof Node) fragment.append(child);
    else if (child != null && child !== false) fragment.append(String(child));
  }
  element.replaceChildren(fragment);
  return element;
}

/**
 * Moves the focus for someone who has not asked for it, so with no scrolling and no ring.
 * @param {HTMLElement} element
 */
export function focusQuietly(element) {
  element.focus(/** @type {FocusOptions} */ ({ preventScroll: true, focusVisible: false }));
}

let idCount = 0;

/** An id that no other element has. */
export function freshId() {
  return `n${++idCount}`;
}

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} element
 * @param {Props | null | undefined} props
 * @param {Child[]} children
 */
function furnish(element, props, children) {
  for (const [name, value] of Object.entries(props ?? {})) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name === "style") for (const entry of Object.entries(value)) element.style.setProperty(...entry);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return children.length > 0 ? fill(element, ...children) : element;
}
