// The state of one puzzle being played, which all parts of Play share.

import { createBoard } from "../board/board.js";
import { squaresAt } from "../board/places.js";
import { Listeners } from "../ui/listeners.js";
import { answerOf } from "./answer.js";
import { Clock } from "./clock.js";
import { foggedCells } from "./fog.js";
import { paintPosition } from "./paint.js";
import { Work, edited, numbersOn } from "./work.js";

/** @import { Backend } from "../api/backend.js" */
/** @import { Cell, Description, Puzzle, KnownSolution } from "../api/protocol.js" */
/** @import { Position } from "./moves.js" */
/** @import { MarkEdit } from "./work.js" */

/**
 * What has changed. "answer" is told after "marks" if the marks count towards the solution, or the fog has moved.
 * "record" is the rest of what is saved, and "mode" is `paused` or `walking`.
 * @typedef {"marks" | "answer" | "record" | "mode"} Topic
 */

export class Game {
  work = new Work();
  clock = new Clock();
  solved = false;
  /** @type {string[]} What the player has typed to unlock aids. */
  codes = [];
  paused = false;
  /** The grid shows a walk-through instead of the player's work. */
  walking = false;
  /** @type {Set<Cell>} */
  fogged = new Set();
  /** @type {KnownSolution | null | undefined} Undefined until it is fetched. */
  solution;
  /** @type {Listeners<Topic>} */
  #listeners = new Listeners();
  #lastAnswer = "";

  /**
   * @param {Backend} backend
   * @param {Puzzle} text
   * @param {Description} puzzle
   * @param {AbortSignal} signal aborted when Play is left
   */
  constructor(backend, text, puzzle, signal) {
    this.backend = backend;
    this.text = text;
    this.puzzle = puzzle;
    this.signal = signal;
    this.board = createBoard(puzzle);
    this.grid = this.board.grid;
    /** What the player need not fill in: the givens, and the cells that the clues leave blank. */
    this.givens = { ...Object.fromEntries(puzzle.blanks.known.map((cell) => [cell, this.grid.blank])), ...puzzle.givens };
    this.refresh();
  }

  /** @param {Topic} topic @param {() => unknown} listener */
  on(topic, listener) {
    this.#listeners.add((told) => told === topic && !this.signal.aborted && listener());
  }

  /** @param {Topic} topic */
  tell(topic) {
    this.#listeners.tell(topic);
  }

  /** @param {() => unknown} listener called when a lost connection comes back */
  onReconnect(listener) {
    this.signal.addEventListener(
      "abort",
      this.backend.connection.onChange((online) => online && listener()),
    );
  }

  get isLocked() {
    return this.paused || this.walking;
  }

  /** Whether the fog is on a cell, or on some cell at an edge or a corner. @param {Cell} place */
  isFogged(place) {
    return this.fogged.size > 0 && squaresAt(place).some((square) => this.fogged.has(square));
  }

  /** @returns {Position} */
  get position() {
    const givens = Object.entries(this.givens).filter(([cell]) => !this.fogged.has(cell));
    return { marks: this.work.marks, givens: Object.fromEntries(givens) };
  }

  /** The digits on show, by cell. */
  get digits() {
    return { ...numbersOn(this.work.marks, "digit"), ...this.position.givens };
  }

  answer(marks = this.work.marks, layers = this.puzzle.layers) {
    return answerOf(this.grid, layers, { ...this.position, marks });
  }

  /**
   * The stored solution, or under fog the only one. Without either, Play has no need of it.
   * @param {AbortSignal} signal
   */
  async fetchSolution(signal) {
    if (this.solution !== undefined) return this.solution;
    const isNeeded = this.puzzle.fog || this.puzzle.stored_solution;
    this.solution = isNeeded ? (await this.backend.request("solution", this.text, { signal })).solution : null;
    this.refresh();
    return this.solution;
  }

  /**
   * Makes a move, and says whether it changed anything.
   * @param {MarkEdit[]} edits
   */
  make(edits) {
    const isMade = !this.isLocked && this.work.make(edits);
    if (isMade) this.refresh();
    else this.preview([]);
    return isMade;
  }

  /**
   * Shows the move that a drag would make if it ended now.
   * @param {MarkEdit[]} edits
   */
  preview(edits) {
    if (!this.walking) paintPosition(this, { ...this.position, marks: edited(this.work.marks, edits) }, this.fogged);
  }

  /** @param {number} moves how many to redo, or to undo if negative */
  travel(moves) {
    if (this.isLocked) return;
    this.work.seek(this.work.done + moves);
    this.refresh();
  }

  /** @param {{paused?: boolean, walking?: boolean}} mode */
  setMode(mode) {
    Object.assign(this, mode);
    this.preview([]);
    this.tell("mode");
  }

  /** Brings the fog and the picture up to date with the marks. */
  refresh() {
    this.fogged = new Set(this.solved ? [] : foggedCells(this.grid, { fog: this.puzzle.fog, givens: this.givens }, this.#rightCells()));
    this.preview([]);
    this.tell("marks");
    const answer = JSON.stringify([this.answer(), [...this.fogged]]);
    if (answer === this.#lastAnswer) return;
    this.#lastAnswer = answer;
    this.tell("answer");
  }

  /** Where there is nothing to compare a digit with, any digit is right. A blank lights nothing, as it may be a mere guess. */
  #rightCells() {
    if (this.solution === undefined) return [];
    const wanted = this.grid.byCell(this.solution?.digits ?? []);
    const entered = Object.entries(numbersOn(this.work.marks, "digit"));
    return entered.filter(([cell, digit]) => digit !== this.grid.blank && digit === (wanted[cell] ?? digit)).map(([cell]) => cell);
  }
}
