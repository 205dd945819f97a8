// The tools and keys on the screen.

import { side } from "../board/grid.js";
import { squares } from "../board/overlays.js";
import { itemsOf, reading } from "../board/sheets.js";
import { button } from "../ui/controls.js";
import { fill, focusQuietly, h, svg } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { isDrawing } from "./tools.js";
import { layerSheet, markAt, sheetOf } from "./work.js";

/** @import { Grid } from "../board/grid.js" */
/** @import { Item } from "../board/sheets.js" */
/** @import { Game } from "./game.js" */
/** @import { PlayerInput, Modifiers } from "./input.js" */
/** @import { Key, Tool } from "./tools.js" */

/** A longer list shows only the items on the selected cells, and no more than this. */
const mostItems = 64;

/** @type {Record<string, string | undefined>} */
const arrows = { up: "↑", down: "↓", left: "←", right: "→", up_left: "↖", up_right: "↗", down_left: "↙", down_right: "↘" };

/** @type {Modifiers} */
const noModifiers = { shiftKey: false, ctrlKey: false, metaKey: false };

/**
 * @param {Game} game
 * @param {PlayerInput} input
 * @param {() => unknown} onCheck
 */
export function createPad(game, input, onCheck) {
  const { selection } = game.board;
  let held = noModifiers;
  /** @type {Tool | null} */
  let shownTool = null;
  /** @type {[Key, HTMLButtonElement][]} */
  let keyButtons = [];
  const readings = input.tools.map(() => h("span", { class: "reading" }));

  const toolButtons = input.tools.map((tool, index) => {
    const title = tool.letter ? `${tool.label} (${tool.letter})` : tool.label;
    const props = {
      type: "button",
      class: "tool",
      title,
      "aria-label": tool.label,
      "aria-keyshortcuts": tool.letter,
      onclick: () => input.choose(tool),
    };
    return h("button", props, readings[index], icon(tool.icon), h("span", null, tool.label));
  });
  const keys = h("div", { role: "group" });
  const undo = button("Undo", () => game.travel(-1), { icon: "undo", iconOnly: true, title: "Undo (Ctrl+Z)" });
  const redo = button("Redo", () => game.travel(1), { icon: "redo", iconOnly: true, title: "Redo (Ctrl+Y)" });
  const several = button("Select several cells", toggleSeveral, { icon: "multiple", iconOnly: true });
  const erase = button("Erase", (event) => input.erase(input.toolWith(event)), {
    icon: "erase",
    iconOnly: true,
    title: "Erase (Delete)",
  });
  const check = button("Check", onCheck, { icon: "check", kind: "primary", title: "Check (Enter)" });

  // A click leaves the focus on the grid, so that Space still changes the tool.
  const onmousedown = (/** @type {MouseEvent} */ event) => {
    event.preventDefault();
    focusQuietly(game.board.element);
  };
  const element = h(
    "section",
    { class: "pad", "aria-label": "Keypad", onmousedown },
    h(
      "div",
      {
        class: "pad-tools",
        role: "group",
        "aria-label": "Tools",
        style: { "--count": String(toolColumns(input.tools.length)) },
      },
      toolButtons,
    ),
    keys,
    h("div", { class: "actions" }, undo, redo, several, erase, check),
  );

  function toggleSeveral() {
    selection.sticky = !selection.sticky;
    update();
  }

  /** @param {Tool} tool */
  function showKeys(tool) {
    shownTool = tool;
    const items = tool.kind === "list" && tool.choice ? itemsOf(tool.choice) : [];
    const isLong = items.length > mostItems && items.every(({ places }) => places.length > 0);
    const isHere = (/** @type {Key} */ { value }) => items[value].places.some((place) => game.grid.cellsAt(place).some((cell) => selection.has(cell)));
    const isLit = (/** @type {Key} */ { value }) => !items[value]?.places.some((place) => game.isFogged(place));
    const offered = (isLong ? tool.keys.filter(isHere).slice(0, 4 * mostItems) : tool.keys).filter(isLit);
    keyButtons = offered.map((key) => [key, keyButton(game.grid, tool, key, items[key.value], () => input.press(tool, key))]);
    const count = Math.max(offered.length, 1);
    keys.className = `keys keys-${tool.kind} layer-${(tool.rank ?? 0) % 4} ${isDrawing(tool) ? "keys-drawing" : ""}`;
    keys.classList.toggle("keys-fence", tool.icon === "fence");
    keys.classList.toggle("keys-many", count > 12);
    keys.setAttribute("aria-label", `${tool.label} keys`);
    keys.style.setProperty("--columns", String(count === 10 ? 5 : Math.ceil(Math.sqrt(count))));
    keys.style.setProperty(
      "--phone-columns",
      String(count <= 4 ? count : Math.ceil(count / Math.max(2, Math.ceil(count / 9)))),
    );
    const advice =
      tool.advice &&
      h("p", { class: "advice muted" }, isLong && "Select a cell to list its choices. ", tool.advice, " ", h("span", { class: "key-advice" }, tool.keyAdvice));
    fill(keys, keyButtons.map(([, key]) => key), advice || null);
  }

  function update() {
    const tool = isDrawing(input.tool) ? input.tool : input.toolWith(held);
    if (tool !== shownTool) showKeys(tool);
    input.tools.forEach((each, index) => toolButtons[index].setAttribute("aria-pressed", String(each === tool)));
    const { marks } = game.work;
    for (const [index, { sheet }] of input.tools.entries()) {
      const layer = game.puzzle.layers.find(({ name }) => layerSheet(name) === sheet);
      const words = layer ? reading(layer, sheetOf(marks, sheet)) : "";
      readings[index].textContent = toolButtons[index].ariaDescription = pictured(words);
    }
    const items = tool.kind === "list" && tool.choice && itemsOf(tool.choice);
    if (isDrawing(tool) || items || (tool.kind === "number" && !tool.range)) {
      const chosen = isDrawing(tool) ? input.brush : markAt(marks, tool.sheet, "");
      for (const [{ value }, key] of keyButtons) {
        const mark = items ? markAt(marks, tool.sheet, items[value].key) : null;
        key.setAttribute("aria-pressed", String(items ? mark === 1 : value === chosen));
        key.classList.toggle("ruled-out", mark === 0);
        key.ariaDescription = mark === 0 ? "ruled out" : null;
      }
    }
    several.setAttribute("aria-pressed", String(selection.sticky));
    undo.disabled = game.work.done === 0;
    redo.disabled = game.work.done === game.work.moves.length;
    element.inert = game.isLocked;
  }

  /** @param {Modifiers} now */
  function hold(now) {
    // Shift+Tab must not replace the keys under the focus.
    held = document.activeElement === game.board.element ? now : noModifiers;
    update();
  }

  const { signal } = game;
  document.addEventListener("keydown", hold, { signal });
  document.addEventListener("keyup", hold, { signal });
  addEventListener("blur", () => hold(noModifiers), { signal });
  input.listeners.add(update);
  let fogged = game.fogged.size;
  /** A list's keys follow the selection and the fog. */
  function relist() {
    fogged = game.fogged.size;
    if (shownTool?.kind === "list") shownTool = null;
    update();
  }
  selection.onChange(() => shownTool?.kind === "list" && relist());
  game.on("marks", () => (fogged === game.fogged.size ? update() : relist()));
  game.on("mode", update);
  update();
  return element;
}

/** Directions become arrows. @param {string} words */
function pictured(words) {
  return words.replace(/\w+/g, (word) => (Object.hasOwn(arrows, word) && arrows[word]) || word);
}

/** @type {(grid: Grid, tool: Tool, key: Key, item: Item | undefined, onclick: () => unknown) => HTMLButtonElement} */
function keyButton(grid, tool, { label, value }, item, onclick) {
  const isSwatch = tool.kind === "colour";
  const sample =
    (isSwatch || isDrawing(tool)) &&
    h("span", { class: isSwatch ? `swatch colour-${value}` : `sample sample-${value}` });
  const map =
    !!item?.places.length &&
    svg(
      "svg",
      { class: "key-map", viewBox: `0 0 ${grid.width * side} ${grid.height * side}`, "aria-hidden": "true" },
      svg("path", { d: squares(grid, grid.cells) }),
      svg("path", { d: squares(grid, item.places) }),
    );
  const words = item ? pictured(label) : label;
  return h(
    "button",
    { type: "button", class: [...words].length > 2 && !isDrawing(tool) ? "key wordy" : "key", "aria-label": label.replaceAll("_", " "), onclick },
    sample || map,
    !isSwatch && h("span", null, words),
  );
}

/**
 * Rows of equal length, with at most five tools in each.
 * @param {number} count
 */
function toolColumns(count) {
  return Math.ceil(count / Math.ceil(count / 5));
}
