// The route `#/play?puzzle=…`.

import { playHash, puzzleHash, unpackPuzzle } from "../app/link.js";
import { copy } from "../ui/controls.js";
import { mountPlay } from "./play.js";

/** @import { Context } from "../app/context.js" */
/** @import { MenuItem } from "../ui/menu.js" */

/** @param {HTMLElement} root @param {Context} context */
export async function mount(root, { backend, route, header, navigate, setTitle, signal }) {
  const packed = route.query.get("puzzle");
  if (packed === null) throw new Error("This link has no puzzle in it.");
  const puzzle = { source: await unpackPuzzle(packed), file: route.query.get("file") };
  /** @type {MenuItem[]} */
  const menu = [
    { label: "Edit this puzzle", icon: "edit", run: async () => navigate(await puzzleHash("set", puzzle)) },
  ];
  if (backend.shareBase !== null) {
    menu.push({
      label: "Copy the link",
      icon: "link",
      run: async () => copy(backend.shareBase + (await playHash({ source: puzzle.source }))),
    });
  }
  const [chosen, isNew] = [route.query.get("game"), route.query.has("new")];
  return mountPlay(root, { backend, ...puzzle, chosen, isNew, bar: header, menu, setTitle, signal });
}
