// The route `#/play?puzzle=…`.

import { playHash, puzzleHash, unpackPuzzle } from "../app/link.js";
import { currentSource, version } from "../app/versions.js";
import { copy } from "../ui/controls.js";
import { report } from "../ui/toast.js";
import { mountPlay } from "./play.js";

/** @import { Context } from "../app/context.js" */
/** @import { MenuItem } from "../ui/menu.js" */

/** @param {HTMLElement} root @param {Context} context */
export async function mount(root, { backend, route, header, navigate, replaceAddress, setTitle, signal }) {
  const [packed, file, chosen] = ["puzzle", "file", "game"].map((name) => route.query.get(name));
  if (packed === null) throw new Error("This link has no puzzle in it.");
  /** @type {{version: number, source: string} | null} */
  const own = history.state;
  const puzzle = { source: own ? await currentSource(backend, own) : await unpackPuzzle(backend, packed), ...(file ? { file } : {}) };
  const publicHash = async () => playHash(await backend.request("publish", puzzle, { signal }));
  /** @type {MenuItem[]} */
  const menu = [{ label: "Edit this puzzle", icon: "edit", run: async () => navigate(await puzzleHash("set", puzzle)) }];
  if (backend.shareBase !== null)
    menu.push({ label: "Copy the link", icon: "link", run: async () => copy(backend.shareBase + (await publicHash())) });
  const unmount = await mountPlay(root, { backend, ...puzzle, chosen, isNew: route.query.has("new"), bar: header, menu, setTitle, signal });

  // People pass the address on, so the setter's comments move from it into this tab's history.
  const hideComments = (/** @type {string} */ hash) =>
    signal.aborted || replaceAddress(chosen ? `${hash}&game=${chosen}` : hash, { version, source: puzzle.source });
  if (!file) publicHash().then(hideComments, report);
  return unmount;
}
