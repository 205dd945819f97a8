// Starts a rule of the setter's own from a working example.
import { dropDown } from "../ui/choice.js";
import { button, field } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { STARTERS } from "./starters.js";

/** @import { SetState } from "./set.js" */

const ANATOMY = [
  ["##", "is the wording that players read. Change it when you change the rule."],
  ["require", "is what must hold, as if you were checking a finished grid."],
  ["else", "is what a player hears on breaking it."],
  ["expect", "catches a clue that you have placed wrongly."],
  ["draw", "is its picture."],
  ["Ctrl+Space", "in the source lists all that you can write, with help."],
];

/**
 * Above the first clue and the comments on it.
 * @type {(source: string, firstClue: number | undefined) => number}
 */
function placeForRule(source, firstClue) {
  if (firstClue === undefined) return source.length;
  const lines = source.slice(0, firstClue).split("\n").slice(0, -1);
  while (lines.at(-1)?.trimStart().startsWith("#")) lines.pop();
  return lines.reduce((offset, line) => offset + line.length + 1, 0);
}

/**
 * @param {SetState} state
 * @param {(name: string) => void} onWritten
 */
export function openNewRule({ editor, vocabulary, known }, onWritten) {
  const { rules, keywords } = vocabulary();
  const taken = new Set([...rules, ...keywords].map(({ name }) => name));
  let free = "my_rule";
  for (let number = 2; taken.has(free); number++) free = `my_rule_${number}`;

  const name = h("input", { placeholder: free, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const kind = dropDown(STARTERS.map(({ title }) => [title, title]));
  const preview = h("pre", { class: "starter", tabindex: 0 });
  const chosenName = () =>
    name.value
      .trim()
      .toLowerCase()
      .replace(/[\s-]+/g, "_") || free;
  const text = () => STARTERS[kind.selectedIndex].text.replace("NAME", chosenName);

  function update() {
    const isName = /^(?!r\d+c\d+$)\p{L}[\p{L}\d_]*$/u.test(chosenName());
    name.setCustomValidity(
      !isName ? "Start with a letter, and use only letters, digits and spaces." : taken.has(chosenName()) ? "That name is taken." : "",
    );
    preview.textContent = text();
  }

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    if (name.reportValidity()) dialog.element.close("write");
  }

  function write() {
    const at = placeForRule(editor.source, known().inspection?.puzzle?.clues[0]?.from);
    const before = editor.source.slice(0, at);
    const gap = before === "" || before.endsWith("\n\n") ? "" : before.endsWith("\n") ? "\n" : "\n\n";
    editor.replace(`${before}${gap}${text()}\n\n${editor.source.slice(at)}`);
    editor.reveal({ from: at + gap.length, to: at + gap.length });
    onWritten(chosenName());
  }

  update();
  const body = h(
    "form",
    { class: "stack", oninput: update, onsubmit: submit },
    h("p", { class: "muted" }, "This puts a working rule into the source. Place its clues at once, then make it say what you mean."),
    h("div", { class: "field-pairs" }, field("Name", name), field("Its clues lie", kind)),
    preview,
    h(
      "ul",
      { class: "anatomy muted" },
      ANATOMY.map(([word, meaning]) => h("li", null, h("code", null, word), ` ${meaning}`)),
    ),
  );
  const actions = [button("Cancel", () => dialog.close()), button("Add the rule", submit, { kind: "primary" })];
  const dialog = openDialog({
    title: "New rule",
    size: "wide",
    body,
    actions,
    onClose: () => dialog.element.returnValue === "write" && write(),
  });
}
