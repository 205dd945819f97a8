// The clues that cannot all hold, as a setter would look at them: one entry for each, and placed clues first.
import { sentence } from "../ui/text.js";

/** @import { Breach, Cell, Citation, Clue } from "../api/protocol.js" */

/** @typedef {{label: string, note: string, cells: Cell[], clue: number | null, isPlaced: boolean}} ClashingClue */

/**
 * A call with no arguments holds everywhere. It takes part in most clashes, and is seldom what the setter would change.
 * @template {{clue: number | null, rule: string, cells: Cell[]}} Part
 * @param {Clue[]} clues
 * @param {Part[]} parts
 * @param {(parts: Part[]) => string} noteOn
 * @returns {ClashingClue[]}
 */
function byClue(clues, parts, noteOn) {
  const keyOf = (/** @type {Part} */ { clue, rule }) => clue ?? rule;
  const entries = [...new Set(parts.map(keyOf))].map((key) => {
    const own = parts.filter((part) => keyOf(part) === key);
    const clue = clues.find(({ index }) => index === key);
    return {
      label: clue?.label ?? own[0].rule,
      note: noteOn(own),
      cells: [...new Set(own.flatMap(({ cells }) => cells))],
      clue: own[0].clue,
      isPlaced: !clue?.rule || Object.keys(clue.arguments).length > 0,
    };
  });
  return entries.sort((a, b) => Number(b.isPlaced) - Number(a.isPlaced));
}

/** @type {(clues: Clue[], clash: Breach[]) => ClashingClue[]} */
export const clashOf = (clues, clash) => byClue(clues, clash, (parts) => parts.map(({ message }) => sentence(message)).join(" "));

/**
 * An audit names single rows, givens and the like, so an entry says which parts of its clue are needed.
 * @type {(clues: Clue[], conflict: Citation[]) => ClashingClue[]}
 */
export const conflictOf = (clues, conflict) =>
  byClue(clues, conflict, (parts) => {
    // A part that is labelled as a call is the whole clue.
    const names = [...new Set(parts.map(({ label }) => label))].filter((label) => !/^\w+\(/.test(label));
    return names.length > 0 ? sentence(names.join("; ")) : "";
  });
