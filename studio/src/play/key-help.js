import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** @import { Tool } from "./tools.js" */

/**
 * Keys are written between square brackets.
 * @type {Record<string, [string, string][]>}
 */
const groups = {
  Selecting: [
    ["Arrows or [W][A][S][D]", "Move, round the edges too"],
    ["[Shift] or [Ctrl] with a move or click", "Add to the selection"],
    ["[Ctrl][A]", "Select all"],
    ["[Ctrl][I]", "Invert the selection"],
    ["[Esc]", "Select nothing"],
    ["Double click", "Select matching cells"],
  ],
  Entering: [
    ["[1] to [9], [0]", "Enter with the tool. Type 12 quickly as 1, 2"],
    ["A letter", "Where digits are letters, enter it. Its other job then rests"],
    ["[.]", "Mark a cell as blank, where one can be"],
    ["[Shift] with a digit", "Corner mark"],
    ["[Ctrl] with a digit", "Centre mark"],
    ["[Ctrl][Shift] with a digit", "Colour"],
    ["[Delete]", "Clear one kind of mark"],
    ["[Ctrl][Z], [Ctrl][Y]", "Undo, redo"],
  ],
  "Drawing and help": [
    ["[Shift] with an arrow", "Draw or erase a line to the next cell"],
    ["[Ctrl] with an arrow", "Draw or erase on that side of the cell"],
    ["[J]", "Start a diagonal step or a jump, then end it"],
    ["[Enter]", "Check"],
    ["[H]", "Hint, then its next stage"],
    ["[T]", "Am I still on track?"],
    ["[?]", "This list"],
  ],
};

/** @param {Tool[]} tools */
export function showKeyHelp(tools) {
  const letters = tools.flatMap(({ letter, label }) => (letter ? [[`[${letter}]`, label]] : []));
  const sections = Object.entries({ ...groups, Tools: [...letters, ["[Space]", "The next tool"]] }).map(
    ([title, lines]) =>
      h(
        "section",
        null,
        h("h3", null, title),
        h(
          "dl",
          null,
          lines.map(([keys, meaning]) => [h("dt", null, keyCaps(keys)), h("dd", null, meaning)]),
        ),
      ),
  );
  const note = h("p", { class: "muted" }, "On a Mac, ⌘ does what Ctrl does.");
  openDialog({ title: "Keyboard", size: "wide", body: h("div", { class: "key-help" }, sections, note) });
}

/** @param {string} text */
function keyCaps(text) {
  return text.split(/\[(.+?)\]/).map((part, index) => (index % 2 === 1 ? h("kbd", null, part) : part));
}
