// The tool that the player has chosen, and what keys and drags do with it.

import { Listeners } from "../ui/listeners.js";
import { enter, erase, matching } from "./moves.js";
import { beginStroke, sideEdits, sidePlace, stepEdits } from "./strokes.js";
import { heldSheet, toolsFor } from "./tools.js";
import { Typing } from "./typing.js";

/** @import { Gesture } from "../board/pointer.js" */
/** @import { Game } from "./game.js" */
/** @import { Stroke } from "./strokes.js" */
/** @import { Key, Tool } from "./tools.js" */

/** @typedef {Parameters<typeof heldSheet>[0]} Modifiers */

export class PlayerInput {
  /** @type {0 | 1} The mark that a tap gives an empty cell. */
  brush = 1;
  listeners = new Listeners();
  #game;
  #typing = new Typing();
  /** @type {unknown} The move that the last keystroke made, which a second figure may take back. */
  #typedMove = null;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.tools = toolsFor(game.puzzle);
    this.tool = this.tools[0];
    const { selection, element } = game.board;
    selection.onChange(() => this.#typing.reset());
    element.addEventListener("dblclick", (event) => {
      if (isDrawing(this.tool) || game.walking || !selection.cursor || selection.cells.length === 0) return;
      const kept = heldSheet(event) ? selection.cells : [];
      selection.set(
        [...kept, ...matching(game.position, this.tool.sheet, selection.cursor, game.grid.all)],
        selection.cursor,
      );
    });
  }

  /** @param {Tool} tool */
  choose(tool) {
    this.tool = tool;
    this.brush = 1;
    this.#typing.reset();
    this.#game.board.setGesture(isDrawing(tool) ? this.#drawing(tool) : null);
    this.listeners.tell(undefined);
  }

  /** @param {number} by */
  cycle(by) {
    this.choose(this.tools[(this.tools.indexOf(this.tool) + by + this.tools.length) % this.tools.length]);
  }

  /**
   * The tool in use while these keys are held.
   * @param {Modifiers} held
   */
  toolWith(held) {
    return this.tools.find(({ sheet }) => sheet === heldSheet(held)) ?? this.tool;
  }

  /**
   * Says whether it made a move.
   * @param {Tool} tool
   * @param {Key} key
   */
  press(tool, { value }) {
    if (isDrawing(tool)) {
      this.brush = value ? 1 : 0;
      this.listeners.tell(undefined);
    }
    return this.#game.make(enter(this.#game.position, tool.sheet, this.#places(tool), value));
  }

  /** @param {Tool} tool @param {string} character */
  type(tool, character) {
    const { work } = this.#game;
    const { typed, continues } = this.#typing.press(
      character,
      tool.keys.map((key) => key.typed),
      performance.now(),
    );
    const key = tool.keys.find((each) => each.typed === typed);
    if (key && continues && work.moves[work.done - 1] === this.#typedMove) this.#game.travel(-1);
    this.#typedMove = key && this.press(tool, key) ? work.moves[work.done - 1] : null;
  }

  /** @param {Tool} tool */
  erase(tool) {
    this.#typing.reset();
    this.#game.make(
      erase(this.#game.position, tool.sheet, tool.kind === "number" ? [""] : this.#game.board.selection.cells),
    );
  }

  /**
   * Draws from the cursor with the keyboard, and says whether the tool is one that can.
   * @param {[number, number]} direction
   * @param {boolean} isSide on that side of the cell, rather than a step to its neighbour
   */
  draw([down, right], isSide) {
    const { board, grid, work } = this.#game;
    if (!isDrawing(this.tool) || this.tool.kind === "shading") return false;
    const from = board.selection.cursor ?? grid.cells[0];
    const [at, to] = [grid.position(from), grid.step(from, down, right)];
    if (at && isSide) {
      this.#game.make(
        sideEdits(work.marks, this.tool, sidePlace(grid, at, { row: at.row + down, column: at.column + right })),
      );
    } else if (to && to !== from) {
      this.#game.make(stepEdits(work.marks, this.tool, from, to));
      board.selection.set([to]);
    }
    return true;
  }

  /**
   * Layers cover the grid alone, without its extra cells.
   * @param {Tool} tool
   */
  #places(tool) {
    const { board, grid } = this.#game;
    if (tool.kind === "number") return [""];
    return board.selection.cells.filter((cell) => tool.rank === undefined || grid.position(cell));
  }

  /** @param {Tool} tool @returns {Gesture} */
  #drawing(tool) {
    const game = this.#game;
    /** @type {Stroke | null} */
    let stroke = null;
    let shown = "";
    const show = () => {
      const edits = stroke?.isUnderWay() ? stroke.edits() : [];
      if (String(edits) !== shown) game.preview(edits);
      shown = String(edits);
    };
    return {
      start: (spot, event) => {
        const isExtra = spot.cell !== null && !game.grid.position(spot.cell);
        const first = event.button === 2 ? (this.brush ? 0 : 1) : this.brush;
        stroke = game.isLocked || isExtra ? null : beginStroke(game.grid, game.work.marks, tool, spot, first);
        game.board.selection.set([], spot.cell ?? undefined);
        shown = "";
        show();
      },
      move(spot) {
        stroke?.move(spot);
        show();
      },
      end(event) {
        game.make(event.type === "pointercancel" ? [] : (stroke?.edits() ?? []));
        stroke = null;
      },
    };
  }
}

/**
 * Whether the pointer draws with it, instead of selecting cells.
 * @param {Tool} tool
 */
export function isDrawing({ kind }) {
  return kind === "shading" || kind === "path" || kind === "regions" || kind === "pen";
}
