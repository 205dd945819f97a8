// All that a player has put on the grid, and the history of it.

/** @import { Sheet } from "../board/sheets.js" */

/**
 * Marks lie on sheets: "digit", "corner", "centre", "colour", "pen", "pen-edge", and "layer:NAME" for each layer of the
 * puzzle. board/sheets.js has the names of the places on a sheet.
 * Saved progress holds these names.
 * @typedef {ReadonlyMap<string, ReadonlyMap<string, Mark>>} Marks
 */
/** @typedef {number | number[]} Mark A list for pencil marks and colours. For layers and the pen, yes is 1 and no is 0. */
/** @typedef {[sheet: string, place: string, mark: Mark | null]} MarkEdit */
/** @typedef {[sheet: string, place: string, before: Mark | null, after: Mark | null][]} Move */

/** The sheets whose marks are lists. */
export const listSheets = ["corner", "centre", "colour"];

const mostMoves = 3000;

export class Work {
  /**
   * @param {Marks} [marks] as they stand after the first `done` moves
   * @param {Move[]} [moves]
   * @param {number} [done]
   */
  constructor(marks = new Map(), moves = [], done = moves.length) {
    this.marks = marks;
    this.moves = moves;
    this.done = done;
  }

  /**
   * Makes one move of the edits that change something, and says whether any did.
   * @param {MarkEdit[]} edits
   */
  make(edits) {
    const last = new Map(edits.map((edit) => [`${edit[0]} ${edit[1]}`, edit]));
    /** @type {Move} */
    const move = [];
    for (const [sheet, place, after] of last.values()) {
      const before = markAt(this.marks, sheet, place);
      if (String(before) !== String(after)) move.push([sheet, place, before, after]);
    }
    if (move.length === 0) return false;
    this.marks = edited(this.marks, edits);
    this.moves = [...this.moves.slice(0, this.done), move].slice(-mostMoves);
    this.done = this.moves.length;
    return true;
  }

  /**
   * Undoes or redoes until so many moves are done.
   * @param {number} done
   */
  seek(done) {
    while (this.done > Math.max(done, 0)) this.marks = undone(this.marks, this.moves[--this.done]);
    while (this.done < Math.min(done, this.moves.length)) {
      this.marks = edited(
        this.marks,
        this.moves[this.done++].map(([sheet, place, , after]) => [sheet, place, after]),
      );
    }
  }

  /** The marks before any remembered move, and after each that is done. */
  history() {
    const states = [this.marks];
    for (let move = this.done - 1; move >= 0; move--) states.push(undone(states[states.length - 1], this.moves[move]));
    return states.reverse();
  }
}

/**
 * New marks. Sheets that no edit touches are shared with the old ones.
 * @param {Marks} marks
 * @param {MarkEdit[]} edits
 * @returns {Marks}
 */
export function edited(marks, edits) {
  const touched = new Map(
    [...new Set(edits.map(([sheet]) => sheet))].map((sheet) => [sheet, new Map(marks.get(sheet))]),
  );
  for (const [sheet, place, mark] of edits) {
    if (mark === null) touched.get(sheet)?.delete(place);
    else touched.get(sheet)?.set(place, mark);
  }
  return new Map([...marks, ...touched]);
}

/** @param {Marks} marks @param {Move} move */
function undone(marks, move) {
  return edited(
    marks,
    move.map(([sheet, place, before]) => [sheet, place, before]),
  );
}

/** @param {Marks} marks @param {string} sheet @param {string} place */
export function markAt(marks, sheet, place) {
  return marks.get(sheet)?.get(place) ?? null;
}

/**
 * A sheet that holds one number at each place.
 * @param {Marks} marks
 * @param {string} sheet
 */
export function numbersOn(marks, sheet) {
  return /** @type {Record<string, number>} */ (Object.fromEntries(marks.get(sheet) ?? []));
}

/**
 * A sheet that holds a list at each place.
 * @param {Marks} marks
 * @param {string} sheet
 */
export function listsOn(marks, sheet) {
  return /** @type {Record<string, number[]>} */ (Object.fromEntries(marks.get(sheet) ?? []));
}

/**
 * That of a layer, or the pen's.
 * @param {Marks} marks
 * @param {string} sheet
 */
export function sheetOf(marks, sheet) {
  return /** @type {Sheet} */ (marks.get(sheet) ?? new Map());
}

/** @param {string} name */
export function layerSheet(name) {
  return `layer:${name}`;
}
