// What keys do on the grid. The keypad presses the same ones.
import { Typing, asKeyed } from "../../play/typing.js";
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

  const digitKeys = () => puzzle().digits.map((value) => ({ typed: board.grid.symbol(value), value }));

  /** A letter is written as the letter. @type {(digit: number, continues?: boolean) => void} */
  function giveDigit(digit, continues) {
    const symbol = board.grid.symbol(digit);
    if (selection.cells.length === 0) toast("Select a cell first.");
    else placer.give(selection.cells, /\p{L}/u.test(symbol) ? { code: symbol } : digit, continues);
  }

  /** @param {string} key */
  function give(key) {
    const all = digitKeys();
    const symbols = all.map(({ typed }) => typed);
    const { typed, continues } = typing.press(key, symbols, performance.now());
    if (typed !== null) giveDigit(all[symbols.indexOf(typed)].value, continues && hasGiven);
    else if (!symbols.some((digit) => digit.startsWith(key))) toast(`This puzzle’s digits run from ${symbols[0]} to ${symbols.at(-1)}.`);
    hasGiven = typed !== null;
  }

  /**
   * While a parameter takes edges and corners, gives it that side of the cursor's cell, or the corner clockwise from it.
   * @type {(toward: [number, number], isCorner: boolean) => boolean}
   */
  function markSide([down, right], isCorner) {
    const at = placer.nextPlacement?.zones.lines && board.grid.position(selection.cursor ?? board.grid.cells[0]);
    const turn = Number(isCorner);
    const place = at && board.grid.placeAt({ row: at.row + (down + turn * right) / 2, column: at.column + (right - turn * down) / 2 });
    if (place) placer.stroke({ cells: [place] });
    return !!place;
  }

  function erase() {
    if (placer.change((placement) => placement.press("Backspace"))) return;
    const given = placer.tool ? [] : selection.cells.filter((cell) => cell in puzzle().givens);
    if (given.length > 0) placer.give(given, null);
    else if (!placer.change((placement) => placement.erase(selection.cells)) && !placer.isPending) placer.remove();
  }

  /** The selected cells do what a click or a drag would. */
  function pick() {
    if (placer.nextPlacement?.zones.lines) return;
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
      const into = retyped();
      const typed = (!into && [...key].length === 1 && asKeyed(digitKeys(), key)) || (/^[\d-]$/.test(key) || (into && key === ".") ? key : null);
      if (!typed) return false;
      if (into) placer.change((placement) => placement.press(typed, into));
      else give(typed);
    } else if (key === "Enter") {
      const isPicking = selection.cells.length > 1 || (selection.cells.length === 1 && !placer.isPending && !placer.job?.sent);
      if (isPicking && !placement?.zones.lines) pick();
      else placer.next();
    } else if (key === " " && (selection.cells.length > 0 || !placement?.typing)) pick();
    else if (/^[\d ,;.-]$/.test(key)) {
      // In a map, the arrows and a number are enough.
      if (placement?.armed?.type.kind === "map" && selection.cells.length > 0) pick();
      placer.change((placement) => placement.press(key));
    } else return false;
    return true;
  }

  return { press, digitKeys, giveDigit, markSide, isPlacing, retyped };
}
