// Saved progress. tests/samples/progress-1.json is a frozen sample of version 1, which must always load.

import { currentSource, version } from "../app/versions.js";
import { Work, listSheets } from "./work.js";

/** @import { Backend } from "../api/backend.js" */
/** @import { Stored } from "../api/store.js" */
/** @import { Mark, Move } from "./work.js" */

/**
 * @typedef {object} Progress
 * @property {string | null} title
 * @property {string | null} author
 * @property {string} source
 * @property {string} [file]
 * @property {number} seconds
 * @property {boolean} solved
 * @property {string[]} codes
 * @property {Work} work
 */
/** @typedef {Stored & {progress?: Progress, fault?: UnreadableProgress}} SavedGame It has one of the two. */

const prefix = "progress-";

/** Progress that this version cannot read, and so must not save over. */
class UnreadableProgress extends Error {
  /** @param {boolean} isNewer */
  constructor(isNewer) {
    super(
      isNewer
        ? "A game of this puzzle was saved by a newer Ninefold. Update to carry on with it."
        : "A saved game of this puzzle is damaged.",
    );
    this.isNewer = isNewer;
  }
}

/** @param {string} puzzleKey */
export function progressKey(puzzleKey) {
  return prefix + puzzleKey;
}

/** @param {Progress} progress */
export function writeProgress({ work, ...rest }) {
  const sheets = [...work.marks]
    .filter(([, sheet]) => sheet.size > 0)
    .map(([name, sheet]) => [name, Object.fromEntries(sheet)]);
  return { version, ...rest, marks: Object.fromEntries(sheets), moves: work.moves, done: work.done };
}

/**
 * @param {any} saved
 * @returns {Progress}
 */
export function readProgress(saved) {
  if (saved?.version > version) throw new UnreadableProgress(true);
  const { title, author, source, file, seconds, solved, updated, codes, marks, moves, done } = saved ?? {};
  const isSound =
    saved?.version >= 1 &&
    typeof source === "string" &&
    [seconds, updated].every((number) => Number.isFinite(number) && number >= 0) &&
    isListOf(codes, (code) => typeof code === "string") &&
    isTable(marks) &&
    Object.entries(marks).every(
      ([name, sheet]) => isTable(sheet) && Object.values(sheet).every((mark) => isMark(name, mark)),
    ) &&
    isListOf(moves, isMove) &&
    Number.isInteger(done) &&
    done >= 0 &&
    done <= moves.length;
  if (!isSound) throw new UnreadableProgress(false);
  const sheets = /** @type {[string, Record<string, Mark>][]} */ (Object.entries(marks));
  const work = new Work(new Map(sheets.map(([name, sheet]) => [name, new Map(Object.entries(sheet))])), moves, done);
  return { title, author, source, file, seconds, solved: solved === true, codes, work };
}

/**
 * The saved games whose keys start so, the last played first.
 * @param {Backend} backend
 * @returns {Promise<SavedGame[]>}
 */
export async function savedGames(backend, start = prefix) {
  const games = (await backend.store.all(start)).map(async (held) => {
    try {
      return { ...held, progress: { ...readProgress(held.value), source: await currentSource(backend, held.value) } };
    } catch (error) {
      if (error instanceof UnreadableProgress) return { ...held, fault: error };
      throw error;
    }
  });
  return Promise.all(games);
}

/** @param {unknown} value @param {(item: any) => boolean} test */
function isListOf(value, test) {
  return Array.isArray(value) && value.every(test);
}

/** @param {unknown} value */
function isTable(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {string} sheet @param {unknown} mark */
function isMark(sheet, mark) {
  return listSheets.includes(sheet) ? isListOf(mark, Number.isInteger) : Number.isInteger(mark);
}

/** @param {Move} move */
function isMove(move) {
  return isListOf(move, (edit) => {
    if (!Array.isArray(edit) || edit.length !== 4) return false;
    const [sheet, place, ...marks] = edit;
    return (
      typeof sheet === "string" &&
      typeof place === "string" &&
      marks.every((mark) => mark === null || isMark(sheet, mark))
    );
  });
}
