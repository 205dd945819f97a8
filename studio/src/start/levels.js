/** The difficulty scale's levels, as in docs/setting.md. */
export const LEVELS = [
  { name: "Easy", from: 1, to: 1.9 },
  { name: "Moderate", from: 2, to: 2.9 },
  { name: "Tricky", from: 3, to: 3.9 },
  { name: "Hard", from: 4, to: 4.9 },
  { name: "Very hard", from: 5, to: 7.9 },
  { name: "Extreme", from: 8, to: 10 },
];

/** "Tricky, 3.8 of 10". @param {number} difficulty */
export function graded(difficulty) {
  const shown = difficulty.toFixed(1);
  return `${(LEVELS.findLast(({ from }) => Number(shown) >= from) ?? LEVELS[0]).name}, ${shown} of 10`;
}
