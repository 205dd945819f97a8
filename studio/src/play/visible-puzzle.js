// Under fog, hints and aids are asked of a copy of the puzzle without its hidden clues, so they cannot give one away.

import { depthsByClue, hiddenClues } from "./fog.js";

/** @import { Answer, Edit, Puzzle } from "../api/protocol.js" */
/** @import { Game } from "./game.js" */

/**
 * The copy, and the player's answer to it. Null if the hidden clues cannot be taken out.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<(Puzzle & {answer: Answer}) | null>}
 */
export async function visiblePuzzle(game, signal) {
  const { backend, puzzle, fogged } = game;
  const answer = game.answer();
  if (fogged.size === 0) return { ...game.text, answer };

  const { solution } = game.solution === undefined ? await backend.request("solution", game.text, { signal }) : game;
  let text = game.text;
  /** @param {Edit} change */
  async function edit(change) {
    text = { ...text, source: (await backend.request("edit", { ...text, change }, { signal })).source };
  }
  const inspect = async () => await backend.request("inspect", text, { signal });

  const depths = depthsByClue(puzzle);
  const clues = hiddenClues(puzzle, fogged).filter(({ index }) => depths.get(index) !== "digit");
  const givens = Object.keys(puzzle.givens).filter((cell) => fogged.has(cell));
  if (clues.length > 0) await edit({ kind: "remove", at: clues.map(({ from }) => from) });
  if (givens.length > 0) await edit({ kind: "digits", digits: Object.fromEntries(givens.map((cell) => [cell, null])) });

  for (;;) {
    const { puzzle: copy, diagnostics } = await inspect();
    const isSound = copy && diagnostics.every(({ severity }) => severity !== "error");
    if (!isSound || Object.keys(copy.givens).some((cell) => fogged.has(cell))) return null;
    // A rule such as "all dots are given" is false of the copy, which has lost some dots. It has to go too.
    const { broken } = solution
      ? await backend.request("check", { ...text, answer: { digits: solution.digits } }, { signal })
      : { broken: [] };
    const at = broken.flatMap(({ clue }) => (clue === null ? [] : [copy.clues[clue].from]));
    if (broken.length === 0) {
      const layers = Object.entries(answer.layers).filter(([name]) => copy.layers.some((layer) => layer.name === name));
      return { ...text, answer: { digits: answer.digits, layers: Object.fromEntries(layers) } };
    }
    if (at.length === 0) return null;
    await edit({ kind: "remove", at: [...new Set(at)] });
  }
}
