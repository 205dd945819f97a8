// The tools that a puzzle is played with: four for every puzzle, one for each of its layers, and the pen.

import { layerRanks } from "../board/layers.js";
import { kindOf } from "../board/places.js";
import { itemsOf } from "../board/sheets.js";
import { capitalised } from "../ui/text.js";
import { Routes } from "./routes.js";
import { layerSheet } from "./work.js";

/** @import { Cell, Description, Layer } from "../api/protocol.js" */
/** @import { Grid } from "../board/grid.js" */
/** @import { Choice } from "../board/sheets.js" */
/** @import { IconName } from "../ui/icons.js" */

/**
 * @typedef {object} Tool
 * @property {"digit" | "corner" | "centre" | "colour" | "shading" | "path" | "regions" | "numbers" | "number" | "pen" | Choice["form"]} kind
 * @property {string} sheet
 * @property {string} label
 * @property {IconName} icon
 * @property {Key[]} keys
 * @property {string} [letter] The key that chooses it.
 * @property {string} [advice] How to use it with a pointer.
 * @property {string} [keyAdvice] And with the keyboard.
 * @property {number} [rank] Among the layers that look like its own.
 * @property {Routes} [routes] Of a path.
 * @property {Choice} [choice] Its layer, if that picks among items.
 * @property {(place: Cell) => boolean} [takes] Of a choice among places: whether this one may be marked.
 * @property {[number, number]} [range] Of numbers that are typed figure by figure.
 */
/** @typedef {{typed: string, value: number, label: string}} Key */
/** @typedef {Omit<Tool, "sheet" | "label">} LayerTool */

export const colourNames = ["grey", "brown", "red", "orange", "yellow", "green", "teal", "blue", "purple"];

/** In the order of `directions`. */
export const sideNames = ["up", "right", "down", "left"];

/**
 * @param {Pick<Description, "digits" | "layers" | "blanks">} puzzle
 * @param {Grid} grid
 * @param {(place: Cell) => boolean} isFogged
 * @returns {Tool[]}
 */
export function toolsFor({ digits, layers, blanks }, grid, isFogged) {
  const ranks = layerRanks(layers);
  const own = layers.flatMap((layer, index) => {
    const label = capitalised(layer.name.replaceAll("_", " "));
    const tool = layerTool(layer, grid, isFogged);
    return tool ? [{ ...tool, sheet: layerSheet(layer.name), label, rank: ranks[index] }] : [];
  });
  const keys = digits.map((value) => ({ typed: grid.symbol(value), value, label: grid.symbol(value) }));
  if (blanks.possible.length > 0) keys.push({ typed: ".", value: grid.blank, label: "Blank" });
  const swatches = colourNames.map((label, index) => ({ typed: String(index + 1), value: index + 1, label }));
  /** @type {Tool[]} */
  const tools = [
    { kind: "digit", sheet: "digit", label: "Digit", icon: "digit", letter: "Z", keys },
    { kind: "corner", sheet: "corner", label: "Corner", icon: "corner", letter: "X", keys },
    { kind: "centre", sheet: "centre", label: "Centre", icon: "centre", letter: "C", keys },
    { kind: "colour", sheet: "colour", label: "Colour", icon: "colour", letter: "V", keys: swatches },
    ...own.map((tool, index) => ({ ...tool, letter: ["B", "N", "M"][index] })),
    {
      kind: "pen",
      sheet: "pen",
      label: "Pen",
      icon: "edit",
      letter: "P",
      keys: yesAndNo("Ring", "Cross"),
      advice:
        "Drag between centres or along edges, or along a line to erase it. The pen is for notes, and is never checked.",
      keyAdvice: "Shift+arrow draws a line, Ctrl+arrow an edge.",
    },
  ];
  // A letter that is a digit chooses no tool.
  return tools.map((tool) => (keys.some(({ typed }) => typed.toUpperCase() === tool.letter) ? { ...tool, letter: undefined } : tool));
}

/**
 * The sheet that held keys choose in place of the tool's, as Shift does corner marks.
 * @param {{shiftKey: boolean, ctrlKey: boolean, metaKey: boolean}} held
 */
export function heldSheet({ shiftKey, ctrlKey, metaKey }) {
  if (ctrlKey || metaKey) return shiftKey ? "colour" : "centre";
  return shiftKey ? "corner" : null;
}

/**
 * Whether the pointer draws with it, instead of selecting cells.
 * @param {Tool} tool
 */
export function isDrawing({ kind }) {
  return ["shading", "path", "regions", "places", "areas", "pen"].includes(kind);
}

/** @type {(layer: Layer, grid: Grid, isFogged: (place: Cell) => boolean) => LayerTool | null} */
function layerTool(layer, grid, isFogged) {
  switch (layer.kind) {
    case "extra":
      return null;
    case "shading":
      return {
        kind: "shading",
        icon: "shading",
        keys: yesAndNo("Shaded", "Unshaded"),
        advice: "Drag to paint, or within painted cells to clear them. A tap goes through the states.",
        keyAdvice: "1 and 2 mark the selected cells.",
      };
    case "regions":
      return {
        kind: "regions",
        icon: "regions",
        keys: [],
        advice: "Drag along edges to draw a border, or between centres to join cells. Drag along a line to erase it.",
        keyAdvice: "Ctrl+arrow draws a border, Shift+arrow joins.",
      };
    case "numbers":
    case "number": {
      const { kind, values, range } = layer;
      if (values.length > 0) return { kind, icon: "numbers", keys: values.map((value) => numberKey(String(value))) };
      const keys = [..."1234567890", ...(range[0] < 0 ? "-" : "")].map(numberKey);
      return { kind, icon: "numbers", keys, range, advice: `Type a number from ${range[0]} to ${range[1]}.` };
    }
    case "choice":
      return choiceTool(layer, isFogged);
    default:
      return pathTool(layer.kind, new Routes(grid, layer.steps, isFogged));
  }
}

/** @type {(noun: string, routes: Routes) => LayerTool} */
function pathTool(noun, routes) {
  const jumps = routes.has("jump") ? " To jump, tap where it starts and then where it lands." : "";
  const others = routes.has("jump") || routes.has("diagonal") ? " J starts and ends a step of any kind." : "";
  if (routes.onLines)
    return {
      kind: "path",
      icon: "fence",
      routes,
      keys: yesAndNo("Line", "Cross"),
      advice: `Drag along the grid’s lines to draw or erase. Tap an edge for a line, and again for a cross.${jumps}`,
      keyAdvice: `Ctrl+arrow marks that side of the cell.${others}`,
    };
  return {
    kind: "path",
    icon: "path",
    routes,
    keys: yesAndNo(`On the ${noun}`, `Off the ${noun}`),
    advice: `Drag from cell to cell${routes.has("diagonal") ? ", diagonally too" : ""}, or along a line to erase it.${jumps || " Tap a cell to mark it on or off."}`,
    keyAdvice: `${routes.has("orthogonal") ? "Shift+arrow draws a step." : ""}${others}`,
  };
}

/** @type {(choice: Choice, isFogged: (place: Cell) => boolean) => LayerTool} */
function choiceTool(choice, isFogged) {
  const [{ form: kind, pick }, items] = [choice, itemsOf(choice)];
  if (kind === "areas")
    return {
      kind,
      icon: "pieces",
      choice,
      keys: yesAndNo("Piece", "No piece"),
      advice: "Drag over a piece’s cells, or draw its borders along the edges. Tap a piece to take it away.",
      keyAdvice: "1 makes the selected cells a piece, and Ctrl+arrow draws a border.",
    };
  const which = pick === "one" ? "the one that you choose" : "each that you choose";
  if (kind === "list") {
    const areNumbers = items.every(({ label }) => /^-?\d+$/.test(label));
    const keys = items.map(({ label }, value) => ({ typed: areNumbers ? label : String(value + 1), value, label }));
    return { kind, icon: "list", choice, keys, advice: `Press ${which}, and again to rule it out.` };
  }
  const places = new Set(items.flatMap((item) => item.places));
  const kinds = new Set([...places].map(kindOf));
  // Under fog, a place that took no mark would tell that it is not among them.
  const takes = (/** @type {Cell} */ place) => places.has(place) || (isFogged(place) && kinds.has(kindOf(place)));
  const keyAdvice = [
    kinds.has("cell") && "1 and 2 mark the selected cells.",
    kinds.has("edge") && "Ctrl+arrow marks that side of the cell.",
    kinds.has("corner") && "Ctrl+arrow marks the corner clockwise from that side.",
  ];
  const common = { kind, choice, takes, keyAdvice: keyAdvice.filter(Boolean).join(" ") };
  if (pick !== "walls") return { ...common, icon: "pick", keys: yesAndNo("Chosen", "Ruled out"), advice: `Tap ${which}, and again to rule it out.` };
  const advice = "Drag along the grid’s lines to draw or erase. Tap an edge for a wall, and again for a cross.";
  return { ...common, icon: "fence", keys: yesAndNo("Wall", "No wall"), advice };
}

/** @param {string} typed */
function numberKey(typed) {
  return { typed, value: Number(typed), label: typed };
}

/** @param {string} yes @param {string} no */
function yesAndNo(yes, no) {
  return [
    { typed: "1", value: 1, label: yes },
    { typed: "2", value: 0, label: no },
  ];
}
