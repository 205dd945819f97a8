// An imported puzzle may have been misread. Unless its solution is stored, nothing that follows from its rules is a fact.

/** @import { Description } from "../api/protocol.js" */

/** @param {Description} puzzle */
export const mayBeMisread = ({ inferred, unread }) => inferred || unread.length > 0;

/** Whether even a wrong answer cannot be told from a right one. @param {Description} puzzle */
export const isInDoubt = (puzzle) => mayBeMisread(puzzle) && !puzzle.stored_solution;

export const misread = "Ninefold may have misread the puzzle.";

/**
 * A finding as a sentence that claims no more than is known.
 * @param {boolean} isDoubtful
 * @param {string} finding starts in lower case, and has no full stop
 */
export function hedged(isDoubtful, finding) {
  return isDoubtful ? `By the rules as read, ${finding}. ${misread}` : `${finding[0].toUpperCase()}${finding.slice(1)}.`;
}
