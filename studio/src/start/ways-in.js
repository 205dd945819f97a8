// The two things to do with a puzzle that has just been opened or made.
import { puzzleHash } from "../app/link.js";
import { button } from "../ui/controls.js";
import { report } from "../ui/toast.js";

/** @import { Context } from "../app/context.js" */

/** @type {(context: Context, screen: "play" | "set", puzzle: {source: string, file?: string}) => Promise<void>} */
export const enter = (context, screen, puzzle) => puzzleHash(screen, puzzle).then(context.navigate, report);

/** For a puzzle that the studio has nowhere yet: it is kept at once, as a draft or a game. @type {typeof enter} */
export const enterNew = (context, screen, puzzle) => puzzleHash(screen, puzzle).then((hash) => context.navigate(`${hash}&new`), report);

/** @type {(context: Context, puzzle: {source: string, file?: string}) => HTMLElement[]} */
export const waysIn = (context, puzzle) => [
  button("Edit", () => enterNew(context, "set", puzzle), { icon: "edit" }),
  button("Play", () => enterNew(context, "play", puzzle), { icon: "play", kind: "primary" }),
];
