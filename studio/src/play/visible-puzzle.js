// Under fog, complaints, hints and aids are asked of a copy of the puzzle without its hidden clues, so they cannot give
// one away.

import { depthsByClue, hiddenClues } from "./fog.js";

/** @import { Answer, Cell, Description, Edit, Puzzle } from "../api/protocol.js" */
/** @import { Game } from "./game.js" */

/** @typedef {{text: Puzzle, puzzle: Description}} Copy */

/** Each game's last copy, which holds until the fog moves. @type {WeakMap<Game, {fog: string, copy: Copy | null}>} */
const copies = new WeakMap();

/**
 * The copy, and a request about the player's answer to it. Null if the hidden clues cannot be taken out.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<{puzzle: Description, request: Puzzle & {answer: Answer}} | null>}
 */
export async function visiblePuzzle(game, signal) {
  const { fogged, work } = game;
  const { marks } = work;
  const fog = String([...fogged]);
  const known = copies.get(game);
  const copy = fogged.size === 0 ? game : known?.fog === fog ? known.copy : await copyWithout(game, fogged, signal);
  copies.set(game, { fog, copy });
  if (!copy) return null;
  return { puzzle: copy.puzzle, request: { ...copy.text, answer: game.answer(marks, copy.puzzle.layers) } };
}

/**
 * @param {Game} game
 * @param {Set<Cell>} fogged
 * @param {AbortSignal} signal
 * @returns {Promise<Copy | null>}
 */
async function copyWithout({ backend, puzzle, text }, fogged, signal) {
  /** @param {Edit} change */
  async function edit(change) {
    text = { ...text, source: (await backend.request("edit", { ...text, change }, { signal })).source };
  }
  const depths = depthsByClue(puzzle);
  const clues = hiddenClues(puzzle, fogged).filter(({ index }) => depths.get(index) !== "digit");
  const givens = Object.keys(puzzle.givens).filter((cell) => fogged.has(cell));
  if (clues.length > 0) await edit({ kind: "remove", at: clues.map(({ from }) => from) });
  if (givens.length > 0) await edit({ kind: "digits", digits: Object.fromEntries(givens.map((cell) => [cell, null])) });

  const { puzzle: copy, diagnostics } = await backend.request("inspect", text, { signal });
  // Without the clue that makes a cell blank, the other rules would ask for its digit.
  const blanksOf = (/** @type {Description} */ { blanks }) => [...blanks.known, ...blanks.possible];
  const keepsBlanks = copy && blanksOf(puzzle).every((cell) => blanksOf(copy).includes(cell));
  const isSound = keepsBlanks && diagnostics.every(({ severity }) => severity !== "error");
  return isSound && Object.keys(copy.givens).every((cell) => !fogged.has(cell)) ? { text, puzzle: copy } : null;
}
