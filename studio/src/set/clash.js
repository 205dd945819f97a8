// What a setter should look at first in a puzzle with no solution.
import { capitalised, sentence } from "../ui/text.js";

/** @import { Audit, Cell, Suggestion } from "../api/protocol.js" */
/** @import { Finding } from "./advice.js" */

/** A conflict of more placed clues than this says little about which of them is wrong. */
const SMALL_CONFLICT = 4;

/** @param {Suggestion} suggestion */
export const makesUnique = ({ ways }) => ways.some(({ verdict }) => verdict === "unique");

/** The repairs that make it unique, or else all. @param {Audit} audit */
export const likeliestRepairs = ({ repairs }) => (repairs.some(makesUnique) ? repairs.filter(makesUnique) : repairs);

/** @param {Audit} audit */
const placedIn = ({ conflict }) => conflict.filter(({ name, cells }) => name && cells.length > 0);

/**
 * What to mark on a grid of so many cells, and in the source. A mark that covers the grid would say nothing.
 * @type {(audit: Audit | undefined, area: number) => {cells: Cell[], clue?: number | null}[]}
 */
export function blamed(audit, area) {
  if (!audit) return [];
  const placed = placedIn(audit);
  const likely = [...likeliestRepairs(audit), ...(placed.length <= SMALL_CONFLICT ? placed : [])];
  const choices = [likely, placed, audit.conflict, audit.way.slice(-1)];
  const telling = choices.map((some) => some.filter(({ cells }) => cells.length > 0 && cells.length <= area / 2));
  return telling.find((some) => some.length > 0) ?? [];
}

/**
 * The placed clues come first, since a rule of the whole grid is seldom what the setter would change.
 * @type {(audit: Audit) => Finding[]}
 */
export function conflictOf(audit) {
  const { conflict, houses } = audit;
  const placed = placedIn(audit);
  const entries = [...placed, ...conflict.filter((part) => !placed.includes(part))].map(({ name, label, forbids, cells, clue }) => ({
    label: capitalised(name ?? label),
    note: forbids && sentence(`It is broken if ${forbids}`),
    cells,
    clue,
  }));
  const names = houses.map(({ label }) => label).join(", ");
  const repeats = { label: "No digit repeats", note: `In ${names}.`, cells: houses.flatMap(({ cells }) => cells), clue: houses[0]?.clue };
  return houses.length > 0 ? [...entries, repeats] : entries;
}
