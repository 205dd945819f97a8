// The two things to do with a puzzle that has just been opened or made.
import { puzzleHash } from "../app/link.js";
import { button } from "../ui/controls.js";
import { report } from "../ui/toast.js";

/** @import { Context } from "../app/context.js" */

/** @type {(context: Context, screen: "play" | "set", puzzle: {source: string, file?: string}) => Promise<void>} */
export const enter = (context, screen, puzzle) => puzzleHash(screen, puzzle).then(context.navigate, report);

/** @type {(context: Context, puzzle: {source: string, file?: string}) => HTMLElement[]} */
export const waysIn = (context, puzzle) => [
  button("Edit", () => enter(context, "set", puzzle), { icon: "edit" }),
  button("Play", () => enter(context, "play", puzzle), { icon: "play", kind: "primary" }),
];
