/** "Tricky, 3.8 of 10". @param {number} difficulty @param {import("../api/protocol.js").Level[]} levels */
export function graded(difficulty, levels) {
  const shown = difficulty.toFixed(1);
  return `${(levels.findLast(({ from }) => Number(shown) >= from) ?? levels[0]).name}, ${shown} of 10`;
}
