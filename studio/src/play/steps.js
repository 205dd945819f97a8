// A step of an explanation in words, for hints and the walk-through.

import { h } from "../ui/dom.js";
import { paragraphs, sentence } from "../ui/text.js";

/** @import { KnownSolution, Step } from "../api/protocol.js" */

/** @param {Step} step */
export function stepWords({ text, chain }) {
  const links = chain.map(({ depth, text: link }) =>
    h("li", { style: { "margin-left": `${depth}em` } }, sentence(link)),
  );
  const isInText = chain.every((link) => text.includes(link.text));
  return [
    ...paragraphs(text),
    !isInText && h("ol", null, links),
  ];
}

/**
 * Why steps end with more to fill in.
 * @param {KnownSolution | null | undefined} solution
 */
export function ambiguity(solution) {
  return `Nothing more is forced${solution?.decides ? " by the clues that fit the setter's solution" : ": this puzzle has several solutions"}.`;
}

/**
 * Where to look. A step about the whole grid points at what it changes.
 * @param {Step[]} steps
 */
export function cellsToLookAt(steps) {
  return [...new Set(steps.flatMap((step) => (step.cells.length > 0 ? step.cells : changedCells([step]))))];
}

/** @param {Step[]} steps */
export function changedCells(steps) {
  return steps.flatMap(({ changes }) => changes.flatMap(({ cells }) => cells));
}
