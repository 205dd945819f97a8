// What hints have ruled out. It is no mark of the player's, and yet the next hint must not say it again.

import { holdsDigits } from "./answer.js";
import { listSheets, markAt } from "./work.js";

/** @import { Cell, Change, Description, EarlierStep, Step } from "../api/protocol.js" */
/** @import { Game } from "./game.js" */
/** @import { MarkEdit, Marks } from "./work.js" */

export class Learnt {
  /** Each hint, with what it fills in, the marks that it rested on and the fog at that time. @type {{steps: Step[], fills: MarkEdit[], marks: Marks, fogged: Set<Cell>}[]} */
  #hints = [];

  /**
   * @param {Pick<Game, "work" | "fogged">} game
   * @param {Step[]} steps
   * @param {MarkEdit[]} fills
   */
  add({ work: { marks }, fogged }, steps, fills) {
    if (this.#hints.every((hint) => hint.steps !== steps)) this.#hints.push({ steps, fills, marks, fogged });
  }

  /**
   * The steps of the hints that the player has taken. One is forgotten once a mark that it rested on has gone, or fog has come back.
   * @param {Pick<Game, "work" | "fogged" | "grid">} game
   * @param {Description["layers"]} layers changes on any others are left out
   * @returns {EarlierStep[]}
   */
  steps({ work: { marks }, fogged, grid }, layers) {
    const isNote = (/** @type {string} */ sheet) => listSheets.includes(sheet) || sheet.startsWith("pen");
    const stands = (/** @type {Marks} */ earlier) =>
      [...earlier].every(([sheet, places]) => isNote(sheet) || [...places].every(([place, mark]) => markAt(marks, sheet, place) === mark));
    this.#hints = this.#hints.filter((hint) => stands(hint.marks) && [...fogged].every((cell) => hint.fogged.has(cell)));
    const taken = this.#hints.filter(({ fills }) => fills.every(([sheet, place, mark]) => markAt(marks, sheet, place) === mark));
    const isKnown = (/** @type {Change} */ change) => holdsDigits(grid, change) || layers.some(({ name }) => name === change.layer);
    return taken.flatMap(({ steps }) => steps.map(({ changes, follows }) => ({ changes: changes.filter(isKnown), follows: follows.filter(isKnown) })));
  }
}
