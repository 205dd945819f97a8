// The place where help appears: one message at a time, with the cells that it points at.

import { isAbort } from "../api/errors.js";
import { latest } from "../api/latest.js";
import { highlight } from "../board/overlays.js";
import { button, spinner } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { failureNotice } from "../ui/notices.js";
import { paintArgument } from "./argument.js";

/** @import { Cell, Step } from "../api/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Game } from "./game.js" */
/** @import { Position } from "./moves.js" */

/** @typedef {ReturnType<typeof createHelpPanel>} HelpPanel */

/**
 * @typedef {object} Pointing
 * @property {Cell[]} [cells]
 * @property {Cell[]} [keyCells] Those that matter most among them.
 * @property {Step} [step] One whose argument is drawn.
 * @property {Position} [position] What is on the grid, if it is not the player's work.
 * @property {"warn" | "bad"} [tone]
 * @property {() => boolean} [lasts] Asked after each move. Without it, the next move takes the message away.
 */

/**
 * @param {Game} game
 * @param {() => void} reveal brings the panel into view
 */
export function createHelpPanel(game, reveal) {
  const element = h("div", { class: "help-panel stack", "aria-live": "polite" });
  const requests = latest();
  /** @type {Pointing["lasts"]} */
  let lasts;
  /** @type {Pointing} */
  let pointed = {};

  /** @param {Child} content @param {Pointing} [pointing] */
  function show(content, pointing = {}) {
    const focused = document.activeElement;
    lasts = pointing.lasts;
    fill(element, content);
    point(pointing);
    if (content) {
      reveal();
      scrollToStart();
    }
    // The button that was pressed may have gone.
    if (focused?.checkVisibility() === false)
      (element.querySelector("button") ?? game.board.element).focus({ preventScroll: true });
  }

  /** Brings as much into view as fits, from the first line. On a phone the grid stays on top, and must not cover that. */
  function scrollToStart() {
    const [grid, own] = [game.board.element, element].map((part) => part.getBoundingClientRect());
    const isBeneath = own.left < grid.right && grid.left < own.right;
    element.style.scrollMarginTop = isBeneath ? `${grid.height + 20}px` : "";
    element.scrollIntoView({ block: "nearest" });
    const { top } = element.getBoundingClientRect();
    const isSeen = element.contains(document.elementFromPoint(own.left + 2, top + 2));
    if (!isSeen) element.scrollIntoView({ block: "start" });
  }

  /** @param {Pointing} pointing */
  function point(pointing) {
    const { cells = [], keyCells = [], tone = "warn", step = null, position = game.position } = (pointed = pointing);
    game.board.paint("help-panel", "under", [highlight(game.grid, cells, tone), highlight(game.grid, keyCells, tone)]);
    paintArgument(game, step, position);
  }

  function clear() {
    requests.abort();
    show(null);
  }

  game.on("answer", () => game.walking || (lasts?.() ? point(pointed) : clear()));
  game.signal.addEventListener("abort", requests.abort);

  return {
    element,
    show,
    point,
    scrollToStart,
    clear,

    /**
     * Runs work that ends by showing something. A move, or any other such work, cancels it.
     * @param {string} label
     * @param {(signal: AbortSignal) => Promise<unknown>} work
     */
    async run(label, work) {
      const signal = requests.next();
      show(h("div", { class: "row waiting" }, spinner(label), button("Stop", clear, { kind: "quiet" })));
      try {
        await work(signal);
      } catch (error) {
        if (!isAbort(error)) show(failureNotice(error));
      }
    },
  };
}
