// Small pictures of puzzles, each fetched when it first comes into view.
import { puzzlePicture } from "../board/picture.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @import { Backend } from "../api/backend.js" */
/** @import { Description } from "../api/protocol.js" */

// A browser has six connections to a host, and pictures must leave some for the setter's next click.
/** @type {Promise<unknown>[]} */
const lanes = [Promise.resolve(), Promise.resolve()];

/**
 * @param {Backend} backend
 * @param {{source: string, file?: string}} puzzle
 * @param {(puzzle: Description) => unknown} [onDrawn]
 */
export function thumbnail(backend, puzzle, onDrawn) {
  const element = h("span", { class: "thumbnail", "aria-hidden": "true" });

  async function draw() {
    if (!element.isConnected) return watcher.observe(element);
    const inspection = await backend.request("inspect", { ...puzzle, picture_only: true }).catch(() => null);
    fill(element, inspection?.puzzle ? puzzlePicture(inspection.puzzle) : icon("code"));
    if (inspection?.puzzle) onDrawn?.(inspection.puzzle);
  }

  const watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      lanes.push(Promise.resolve(lanes.shift()).then(draw).catch(reportError));
    },
    { rootMargin: "200px" },
  );
  watcher.observe(element);
  return element;
}
