// The tools that a puzzle is played with: four for every puzzle, one for each of its layers, and the pen.

import { layerRanks } from "../board/layers.js";
import { capitalised } from "../ui/text.js";
import { layerSheet } from "./work.js";

/** @import { Description, Layer } from "../api/protocol.js" */
/** @import { IconName } from "../ui/icons.js" */

/**
 * @typedef {object} Tool
 * @property {"digit" | "corner" | "centre" | "colour" | "shading" | "path" | "regions" | "numbers" | "number" | "pen"} kind
 * @property {string} sheet
 * @property {string} label
 * @property {IconName} icon
 * @property {Key[]} keys
 * @property {string} [letter] The key that chooses it.
 * @property {string} [advice] How to use it with a pointer.
 * @property {string} [keyAdvice] And with the keyboard.
 * @property {number} [rank] Among the layers that look like its own.
 */
/** @typedef {{typed: string, value: number, label: string}} Key */

export const colourNames = ["grey", "brown", "red", "orange", "yellow", "green", "teal", "blue", "purple"];

/** In the order of `directions`. */
export const sideNames = ["up", "right", "down", "left"];

/**
 * @param {Pick<Description, "digits" | "layers">} puzzle
 * @returns {Tool[]}
 */
export function toolsFor({ digits, layers }) {
  const ranks = layerRanks(layers);
  const own = layers.flatMap((layer, index) =>
    layer.kind === "extra" ? [] : [{ ...layerTool(layer), rank: ranks[index] }],
  );
  const swatches = colourNames.map((label, index) => ({ typed: String(index + 1), value: index + 1, label }));
  return [
    { kind: "digit", sheet: "digit", label: "Digit", icon: "digit", letter: "Z", keys: numberKeys(digits) },
    { kind: "corner", sheet: "corner", label: "Corner", icon: "corner", letter: "X", keys: numberKeys(digits) },
    { kind: "centre", sheet: "centre", label: "Centre", icon: "centre", letter: "C", keys: numberKeys(digits) },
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
}

/**
 * The sheet that held keys choose in place of the tool's, as Shift does corner marks.
 * @param {{shiftKey: boolean, ctrlKey: boolean, metaKey: boolean}} held
 */
export function heldSheet({ shiftKey, ctrlKey, metaKey }) {
  if (ctrlKey || metaKey) return shiftKey ? "colour" : "centre";
  return shiftKey ? "corner" : null;
}

/** @param {Layer} layer @returns {Tool} */
function layerTool(layer) {
  const label = capitalised(layer.name.replaceAll("_", " "));
  const common = { sheet: layerSheet(layer.name), label };
  switch (layer.kind) {
    case "shading":
      return {
        ...common,
        kind: "shading",
        icon: "shading",
        keys: yesAndNo("Shaded", "Unshaded"),
        advice: "Drag to paint, or within painted cells to clear them. A tap goes through the states.",
        keyAdvice: "1 and 2 mark the selected cells.",
      };
    case "regions":
      return {
        ...common,
        kind: "regions",
        icon: "regions",
        keys: [],
        advice: "Drag along edges to draw a border, or between centres to join cells. Drag along a line to erase it.",
        keyAdvice: "Ctrl+arrow draws a border, Shift+arrow joins.",
      };
    case "numbers":
    case "number":
      return { ...common, kind: layer.kind, icon: "numbers", keys: numberKeys(layer.values) };
    default:
      return {
        ...common,
        kind: "path",
        icon: "path",
        keys: yesAndNo(`On the ${layer.kind}`, `Off the ${layer.kind}`),
        advice: "Drag from cell to cell, or along a line to erase it. Tap a cell to mark it on or off.",
        keyAdvice: "Shift+arrow draws a step.",
      };
  }
}

/** @param {number[]} values */
function numberKeys(values) {
  return values.map((value) => ({ typed: String(value), value, label: String(value) }));
}

/** @param {string} yes @param {string} no */
function yesAndNo(yes, no) {
  return [
    { typed: "1", value: 1, label: yes },
    { typed: "2", value: 0, label: no },
  ];
}
