// What to do next with a clue, in words.
import { gestureOf, isNumeric, isRequired } from "./placement.js";
/** @import { Placement } from "./placement.js" */

/** @type {(name: string) => string} */
export const spoken = (name) => name.replaceAll("_", " ").trim();

/**
 * A name as a heading. A word that cannot be spoken for want of a vowel is taken for initials.
 * @type {(name: string) => string}
 */
export const titled = (name) => spoken(name).replace(/\b[b-df-hj-np-tv-xz]+\b|^./gu, (letters) => letters.toUpperCase());

/** @type {(placement: Placement) => string | null} */
function strokePrompt({ rule, armed, zones, open, marked, isNew, hasMore }) {
  if (!armed) return null;
  const name = `“${spoken(armed.name)}”`;
  // A name helps only where the grid gives more than one thing.
  const isOnly = rule.parameters.filter(({ type }) => gestureOf(type)).length === 1;
  if (zones.lines && gestureOf(armed.type) === "cells") return `For ${name}, drag along the grid’s lines, or click an edge or a corner. Do it again to erase.`;
  if (zones.lines && armed.type.kind === "cell") return `Click an edge or a corner${isOnly ? "" : ` for ${name}`}.`;
  if (armed.type.kind === "map") {
    if (gestureOf(armed.type.value)) return `For ${name}, drag from a cell.`;
    if (armed.type.value.kind === "bool") return `For ${name}, click cells to switch them.`;
    if (!isNumeric(armed.type.value)) return `Type ${name} below.`;
    return marked.length > 0
      ? `Type the number for ${marked.join(" ")}, or click another cell.`
      : `For ${name}, click a cell and type its number.`;
  }
  switch (gestureOf(armed.type)) {
    case "cell":
      if (zones.outside) return "Drag from a cell in the clue’s direction, or click outside the grid.";
      return zones.edge ? "Click between two cells, or drag from one cell to another." : isOnly ? "Click a cell." : `Click the cell for ${name}.`;
    case "cells":
      if (!isNew) return `Click cells to add them${isOnly ? "" : ` to ${name}`} or take them out, or drag afresh.`;
      return open
        ? `Click more cells${isOnly ? "" : ` for ${name}`}, then ${hasMore ? "Next" : "Done"}.`
        : `Drag through the cells${isOnly ? "" : ` of ${name}`}, or click them one by one.`;
    case "groups":
      return `For each of ${name}, drag through its cells or click between them. Click one to remove it.`;
    default:
      return `Choose ${name} with the arrows, or drag that way on the grid.`;
  }
}

/** @type {(placement: Placement) => string} */
export function promptFor(placement) {
  const stroke = strokePrompt(placement);
  if (stroke) return stroke;
  const target = placement.typingTarget;
  if (target && !placement.typing) {
    const what = target.type.kind === "list" ? `numbers for “${spoken(target.name)}”, with commas between` : `a number for “${spoken(target.name)}”`;
    return isRequired(target) ? `Now type ${what}.` : `Type ${what}, or place the next clue.`;
  }
  const [lacking] = placement.lacking;
  if (lacking) return `Fill in “${spoken(lacking.name)}”.`;
  if (!placement.isNew) return placement.isBlank ? "" : "Change it in the form. A digit typed in a cell is a given.";
  return placement.isBlank ? "" : "Placed. Place the next, or go back to Select.";
}
