// The tools and keys on the screen.

import { button } from "../ui/controls.js";
import { fill, focusQuietly, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { isDrawing } from "./input.js";
import { markAt } from "./work.js";

/** @import { Game } from "./game.js" */
/** @import { PlayerInput, Modifiers } from "./input.js" */
/** @import { Key, Tool } from "./tools.js" */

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
  /** @type {HTMLButtonElement[]} */
  let keyButtons = [];

  const toolButtons = input.tools.map((tool) => {
    const title = tool.letter ? `${tool.label} (${tool.letter})` : tool.label;
    const props = {
      type: "button",
      class: "tool",
      title,
      "aria-label": tool.label,
      "aria-keyshortcuts": tool.letter,
      onclick: () => input.choose(tool),
    };
    return h("button", props, icon(tool.icon), h("span", null, tool.label));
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
    keyButtons = tool.keys.map((key) => keyButton(tool, key, () => input.press(tool, key)));
    const count = tool.keys.length;
    keys.className = `keys keys-${tool.kind} layer-${(tool.rank ?? 0) % 4} ${isDrawing(tool) ? "keys-drawing" : ""}`;
    keys.classList.toggle("keys-many", count > 12);
    keys.setAttribute("aria-label", `${tool.label} keys`);
    keys.style.setProperty("--columns", String(Math.ceil(Math.sqrt(count))));
    keys.style.setProperty(
      "--phone-columns",
      String(count <= 4 ? count : Math.ceil(count / Math.max(2, Math.ceil(count / 9)))),
    );
    const advice =
      tool.advice &&
      h("p", { class: "advice muted" }, tool.advice, " ", h("span", { class: "key-advice" }, tool.keyAdvice));
    fill(keys, keyButtons, advice || null);
  }

  function update() {
    const tool = isDrawing(input.tool) ? input.tool : input.toolWith(held);
    if (tool !== shownTool) showKeys(tool);
    input.tools.forEach((each, index) => toolButtons[index].setAttribute("aria-pressed", String(each === tool)));
    if (isDrawing(tool) || tool.kind === "number") {
      const chosen = isDrawing(tool) ? input.brush : markAt(game.work.marks, tool.sheet, "");
      tool.keys.forEach(({ value }, index) => keyButtons[index].setAttribute("aria-pressed", String(value === chosen)));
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
  game.on("marks", update);
  game.on("mode", update);
  update();
  return element;
}

/** @param {Tool} tool @param {Key} key @param {() => unknown} onclick */
function keyButton(tool, { label, value }, onclick) {
  const isSwatch = tool.kind === "colour";
  const sample =
    (isSwatch || isDrawing(tool)) &&
    h("span", { class: isSwatch ? `swatch colour-${value}` : `sample sample-${value}` });
  return h(
    "button",
    { type: "button", class: "key", "aria-label": label, onclick },
    sample,
    !isSwatch && h("span", null, label),
  );
}

/**
 * Rows of equal length, with at most five tools in each.
 * @param {number} count
 */
function toolColumns(count) {
  return Math.ceil(count / Math.ceil(count / 5));
}
