// The entry point of the self-contained page: Play, with one puzzle and no other screen.

import { mountPlay } from "../play/play.js";
import { fill } from "../ui/dom.js";
import { failureScreen, mountShell, setTitle, waitingScreen } from "./shell.js";

/**
 * @param {import("../api/backend.js").Backend} backend
 * @param {string} source
 */
export async function playAlone(backend, source) {
  const { root, header } = (await mountShell(backend, null)).clear();
  fill(root, waitingScreen("Opening the puzzle…"));
  try {
    await mountPlay(root, { backend, source, bar: header, setTitle });
  } catch (error) {
    fill(root, failureScreen(error));
  }
}
