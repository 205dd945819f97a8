// What keys do on the grid. The keypad presses the same ones.
import { toast } from "../../ui/toast.js";

/** @import { Description } from "../../api/protocol.js" */
/** @import { Board } from "../../board/board.js" */
/** @import { Placer } from "./placer.js" */

/** Two keys within this many milliseconds are one given digit, if the puzzle has such a digit. */
const ONE_NUMBER = 1000;

/**
 * @param {Placer} placer
 * @param {Board} board
 * @param {() => Description} puzzle The one on show.
 */
export function createKeys(placer, board, puzzle) {
  const { selection } = board;
  let typed = { text: "", cells: "", time: 0, given: false };
  const isPlacing = () => !!placer.tool || !!placer.job?.placement.armed;

  /** @param {string} key */
  function give(key) {
    const { digits } = puzzle();
    const [cells, time] = [selection.cells.join(), performance.now()];
    const starts = (/** @type {string} */ text) => digits.some((digit) => String(digit).startsWith(text));
    const goesOn = typed.cells === cells && time - typed.time < ONE_NUMBER && starts(typed.text + key);
    const text = goesOn ? typed.text + key : key;
    const continues = goesOn && typed.given;
    typed = { text, cells, time, given: digits.some((digit) => String(digit) === text) };
    if (cells === "") toast("Select a cell first.");
    else if (typed.given) placer.give(selection.cells, Number(text), continues);
    else if (!starts(text)) toast(`This puzzle’s digits run from ${digits[0]} to ${digits.at(-1)}.`);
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
      give(key);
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

  return { press, isPlacing };
}
