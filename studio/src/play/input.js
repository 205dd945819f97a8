// The tool that the player has chosen, and what keys and drags do with it.

import { rings } from "../board/layers.js";
import { kindOf } from "../board/places.js";
import { itemsOf } from "../board/sheets.js";
import { Listeners } from "../ui/listeners.js";
import { cycled, enter, erase, matching, picked } from "./moves.js";
import { beginStroke, cellEdits, edgeEdits, stepEdits } from "./strokes.js";
import { heldSheet, isDrawing, toolsFor } from "./tools.js";
import { Typing, withFigure } from "./typing.js";
import { markAt } from "./work.js";

/** @import { Cell } from "../api/protocol.js" */
/** @import { Gesture } from "../board/pointer.js" */
/** @import { Game } from "./game.js" */
/** @import { Stroke } from "./strokes.js" */
/** @import { Key, Tool } from "./tools.js" */

/** @typedef {Parameters<typeof heldSheet>[0]} Modifiers */

export class PlayerInput {
  /** @type {0 | 1} The mark that a tap gives an empty place. */
  brush = 1;
  listeners = new Listeners();
  #game;
  #typing = new Typing();
  /** What has been typed of a wide number. */
  #figures = "";
  /** @type {unknown} The move that the last keystroke made, which a second figure may take back. */
  #typedMove = null;
  /** @type {Cell | null} Where a step by two taps starts. */
  #from = null;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.tools = toolsFor(game.puzzle, game.grid, (place) => game.isFogged(place));
    this.tool = this.tools[0];
    const { selection, element } = game.board;
    selection.onChange(() => this.#endTyping());
    for (const topic of /** @type {const} */ (["answer", "mode"])) game.on(topic, () => this.#showTargets());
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
    this.#endTyping();
    this.#startAt(null);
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
  press(tool, { value, typed }) {
    const game = this.#game;
    const [{ marks }, places, { sheet, choice }] = [game.work, this.#places(tool), tool];
    if (tool.range) return this.#addFigure(tool, tool.range, typed);
    if (isDrawing(tool)) {
      this.brush = value ? 1 : 0;
      this.listeners.tell(undefined);
    }
    if (!choice) return game.make(enter(game.position, sheet, tool.routes?.onLines ? [] : places, value));
    if (tool.kind === "list") return game.make(picked(marks, choice, cycled(marks, sheet, [itemsOf(choice)[value].key], 1)));
    return game.make(cellEdits(game.grid, marks, tool, places, this.brush));
  }

  /** @param {Tool} tool @param {string} character */
  type(tool, character) {
    const { work } = this.#game;
    if (tool.range) return void this.#addFigure(tool, tool.range, character);
    const { typed, continues } = this.#typing.press(
      character,
      tool.keys.map((key) => key.typed),
      performance.now(),
    );
    const key = tool.keys.find((each) => each.typed === typed);
    if (key && continues && work.moves[work.done - 1] === this.#typedMove) this.#game.travel(-1);
    this.#typedMove = key && this.press(tool, key) ? work.moves[work.done - 1] : null;
  }

  /**
   * All the figures of a number are one move.
   * @param {Tool} tool
   * @param {[number, number]} range
   * @param {string} character
   */
  #addFigure(tool, range, character) {
    const [game, places] = [this.#game, this.#places(tool)];
    const { work } = game;
    const stands = this.#figures === "-" || markAt(work.marks, tool.sheet, places[0]) === Number(this.#figures);
    const figures = withFigure(stands ? this.#figures : "", character, range);
    if (figures.length > 1 && work.moves[work.done - 1] === this.#typedMove) game.travel(-1);
    const isMade = figures !== "-" && game.make(places.map((place) => [tool.sheet, place, Number(figures) || 0]));
    [this.#figures, this.#typedMove] = [figures, isMade ? work.moves[work.done - 1] : null];
    return isMade;
  }

  #endTyping() {
    this.#typing.reset();
    this.#figures = "";
  }

  /** @param {Tool} tool */
  erase(tool) {
    const { board, grid, position } = this.#game;
    this.#endTyping();
    const own = [...(position.marks.get(tool.sheet)?.keys() ?? [])];
    const isWhole = tool.kind === "number" || tool.kind === "list";
    const places = board.selection.cells.flatMap((cell) => [cell, ...grid.linesRound(cell)]);
    this.#game.make(isWhole ? own.map((place) => [tool.sheet, place, null]) : erase(position, tool.sheet, places));
  }

  /**
   * Draws from the cursor with the keyboard, and says whether the tool is one that can.
   * @param {[number, number]} direction
   * @param {boolean} isSide on that side of the cell, rather than a step to its neighbour
   */
  draw([down, right], isSide) {
    const { board, grid, work } = this.#game;
    const { tool } = this;
    const takesSteps = tool.kind === "regions" || tool.kind === "pen" || tool.routes?.onLines === false;
    if (!isDrawing(tool) || tool.kind === "shading" || !(isSide || takesSteps || tool.routes)) return false;
    const from = board.selection.cursor ?? grid.cells[0];
    const [at, to] = [grid.position(from), grid.step(from, down, right)];
    if (at && (isSide || !takesSteps)) {
      const edge = { row: at.row + down / 2, column: at.column + right / 2 };
      const corner = grid.placeAt({ row: edge.row + right / 2, column: edge.column - down / 2 });
      const edits = edgeEdits(grid, work.marks, tool, [edge], { cycle: this.brush });
      // A choice among corners takes the one clockwise from that side.
      const isCorner = edits.length === 0 && corner && tool.takes?.(corner);
      this.#game.make(isCorner ? cellEdits(grid, work.marks, tool, [corner], this.brush) : edits);
    } else if (to && to !== from && (tool.routes?.allows(from, to) ?? true)) {
      this.#game.make(stepEdits(work.marks, tool, from, to));
      board.selection.set([to]);
    }
    return true;
  }

  /** Starts or ends a step of any kind at the cursor, and says whether the tool is one that can. */
  join() {
    const { board, grid } = this.#game;
    const cell = board.selection.cursor ?? grid.cells[0];
    const stop = this.tool.routes?.onLines ? grid.linesRound(cell)[0] : cell;
    if (this.tool.routes && stop) this.#stepTo(stop, true);
    return !!this.tool.routes;
  }

  /**
   * Ends the step that was started, or starts one. False if it does neither.
   * @param {Cell} stop
   * @param {boolean} mayStart
   */
  #stepTo(stop, mayStart) {
    const from = this.#from;
    const ends = !!from && !!this.tool.routes?.allows(from, stop);
    if (ends) this.#game.make(stepEdits(this.#game.work.marks, this.tool, from, stop));
    this.#startAt(mayStart && from !== stop ? stop : null);
    return ends || this.#from !== null;
  }

  /** @param {Cell | null} stop */
  #startAt(stop) {
    this.#from = stop;
    this.#showTargets();
  }

  /** Marks where a tap can go: on from the start of a step, or to the places of a choice, unless any would do. */
  #showTargets() {
    const game = this.#game;
    const { routes, choice, kind } = this.tool;
    const offered = kind === "places" && choice && choice.pick !== "walls" ? itemsOf(choice).flatMap(({ places }) => places) : [];
    const isAnywhere = offered.length === game.grid.cells.length && offered.every((place) => kindOf(place) === "cell");
    const targets = this.#from && routes ? routes.targets(this.#from) : isAnywhere ? [] : offered;
    game.board.paint(
      "targets",
      "top",
      !game.isLocked && [
        this.#from && rings(game.grid, this.#from, "target start", 44),
        targets.filter((place) => !game.isFogged(place)).map((place) => rings(game.grid, place, "target", 44)),
      ],
    );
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
    let [shown, isYes] = ["", true];
    const show = () => {
      const edits = stroke?.isUnderWay() ? stroke.edits() : [];
      if (String(edits) !== shown) game.preview(edits);
      shown = String(edits);
    };
    return {
      start: (spot, event) => {
        const isExtra = spot.cell !== null && !game.grid.position(spot.cell);
        isYes = (event.button === 2) === (this.brush === 0);
        stroke = game.isLocked || isExtra ? null : beginStroke(game.grid, game.work.marks, tool, spot, isYes ? 1 : 0);
        game.board.selection.set([], spot.cell ?? undefined);
        shown = "";
        show();
      },
      move(spot) {
        stroke?.move(spot);
        show();
      },
      end: (event) => {
        const ended = event.type === "pointercancel" ? null : stroke;
        const tapped = isYes && ended && !ended.isUnderWay() && ended.stop;
        stroke = null;
        if (tapped && this.#stepTo(tapped, !!tool.routes?.mayJumpFrom(tapped))) return;
        this.#startAt(null);
        game.make(ended?.edits() ?? []);
      },
    };
  }
}
