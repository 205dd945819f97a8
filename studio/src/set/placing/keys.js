// What keys do on the grid. The keypad presses the same ones.
import { Typing } from "../../play/typing.js";
import { toast } from "../../ui/toast.js";

/** @import { Description } from "../../api/protocol.js" */
/** @import { Board } from "../../board/board.js" */
/** @import { Placer } from "./placer.js" */

/**
 * @param {Placer} placer
 * @param {Board} board
 * @param {() => Description} puzzle The one on show.
 */
export function createKeys(placer, board, puzzle) {
  const { selection } = board;
  const typing = new Typing();
  /** Whether the last key gave a digit, which a second figure then replaces. */
  let hasGiven = false;
  selection.onChange(() => typing.reset());
  const isPlacing = () => !!placer.tool || !!placer.job?.placement.armed;
  /** A clue that is chosen outside the grid has no cell to take a given, so what is typed is its own number. */
  const retyped = () => (!isPlacing() && selection.cells.length === 0 && placer.job?.placement.soleNumber) || null;

  /** @param {string} key */
  function give(key) {
    const digits = puzzle().digits.map(String);
    if (selection.cells.length === 0) return toast("Select a cell first.");
    const { typed, continues } = typing.press(key, digits, performance.now());
    if (typed !== null) placer.give(selection.cells, Number(typed), continues && hasGiven);
    else if (!digits.some((digit) => digit.startsWith(key))) toast(`This puzzle’s digits run from ${digits[0]} to ${digits.at(-1)}.`);
    hasGiven = typed !== null;
  }

  function erase() {
    if (placer.change((placement) => placement.press("Backspace"))) return;
    const given = placer.tool ? [] : selection.cells.filter((cell) => cell in puzzle().givens);
    if (given.length > 0) placer.give(given, null);
    else if (!placer.change((placement) => placement.erase(selection.cells)) && !placer.isPending) placer.remove();
  }

  /** The selected cells do what a click or a drag would. */
  function pick() {
    const cells = selection.cells.length > 0 ? selection.cells : [selection.cursor ?? board.grid.cells[0]];
    selection.set([], selection.cursor ?? cells[0]);
    placer.stroke({ cells });
  }

  /**
   * False if the key means nothing now.
   * @param {string} key
   */
  function press(key) {
    const placement = placer.job?.placement;
    if (key === "Backspace" || key === "Delete") erase();
    else if (key === "Escape") return placer.escape();
    else if (!isPlacing()) {
      if (!/^[\d-]$/.test(key)) return false;
      const into = retyped();
      if (into) placer.change((placement) => placement.press(key, into));
      else give(key);
    } else if (key === "Enter") {
      if (selection.cells.length > 1 || (selection.cells.length === 1 && !placer.isPending && !placer.job?.sent)) pick();
      else placer.next();
    } else if (key === " " && (selection.cells.length > 0 || !placement?.typing)) pick();
    else if (/^[\d ,;-]$/.test(key)) {
      // In a map, the arrows and a number are enough.
      if (placement?.armed?.type.kind === "map" && selection.cells.length > 0) pick();
      placer.change((placement) => placement.press(key));
    } else return false;
    return true;
  }

  return { press, isPlacing, retyped };
}
