// A puzzle's settings as a form: for a new puzzle, and for changing them later.
import { dropDown } from "../ui/choice.js";
import { button, field } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { failureNotice } from "../ui/notices.js";
import { explained, messageOf } from "../ui/text.js";
import { enterNew } from "./ways-in.js";

/** @import { Backend } from "../api/backend.js" */
/** @import { Description, Exhibit } from "../api/protocol.js" */
/** @import { Context } from "../app/context.js" */

/** @typedef {Description["settings"]} Settings */
/** @typedef {"title" | "author" | "rules" | "grid" | "digits" | "boxes" | "wrap" | "code"} Setting */
/** @typedef {[Setting, string | null][]} SettingChanges */

/** @type {Record<Setting, string>} */
const LABELS = {
  title: "Title",
  author: "Author",
  grid: "Size",
  wrap: "Edges wrap",
  boxes: "Boxes",
  digits: "Digits",
  code: "Solution code",
  rules: "Rules text",
};

const SIZES = ["4x4", "5x5", "6x6", "7x7", "8x8", "9x9", "10x10", "12x12", "16x16"];

/** @type {[string, string][]} */
const WRAPS = [
  ["", "No"],
  ["horizontal", "Left and right"],
  ["vertical", "Top and bottom"],
  ["both", "Both ways"],
];

/**
 * The source with these settings. It throws if the program finds fault with one of them.
 * @type {(backend: Backend, puzzle: {source: string, file?: string}, changes: SettingChanges) => Promise<string>}
 */
export async function withSettings(backend, puzzle, changes) {
  let { source } = puzzle;
  for (const [name, value] of changes) {
    try {
      ({ source } = await backend.request("edit", { ...puzzle, source, change: { kind: "setting", name, value } }));
    } catch (error) {
      throw new Error(`${LABELS[name]}: ${messageOf(error)}`, { cause: error });
    }
  }
  return source;
}

/**
 * @param {object} options
 * @param {string} options.title
 * @param {string} options.accept
 * @param {Settings} options.settings
 * @param {(changes: SettingChanges) => Promise<unknown>} options.apply What it throws is shown in the form.
 */
export function openSettings({ title, accept, settings, apply }) {
  /** @type {(name: Setting, placeholder: string) => HTMLInputElement} */
  const line = (name, placeholder) => h("input", { value: settings[name] ?? "", placeholder, autocomplete: "off" });
  const controls = {
    title: line("title", "Untitled"),
    author: line("author", ""),
    grid: line("grid", "9x9"),
    wrap: dropDown(WRAPS, settings.wrap),
    boxes: line("boxes", "The usual"),
    digits: line("digits", "The usual"),
    code: line("code", "None"),
    rules: h("textarea", { rows: 3, placeholder: "Leave this empty, and it is written from the clues that you place" }, settings.rules ?? ""),
  };
  controls.grid.setAttribute("list", "grid-sizes");
  /** @type {(name: Setting, help?: string) => HTMLElement} */
  const row = (name, help) => field(LABELS[name], controls[name], help);
  const status = h("div", { role: "alert" });
  const all = /** @type {[Setting, {value: string}][]} */ (Object.entries(controls));
  const changed = () => all.filter(([name, { value }]) => value.trim() !== (settings[name] ?? "").trim());

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    // As people say them: "6" and "6 by 6" for 6x6, and "1-6" for 1..6.
    const asSize = (/** @type {string} */ text) => text.replace(/^\s*(\d+)(?:\s*(?:by|\*)\s*|\s+[x×]\s*|[x×]\s+)(\d+)\s*$/i, "$1x$2");
    controls.grid.value = asSize(controls.grid.value).replace(/^\s*(\d+)\s*$/, "$1x$1");
    controls.boxes.value = asSize(controls.boxes.value);
    controls.digits.value = controls.digits.value.replace(/^\s*(\d+)\s*(?:[-–]|to)\s*(\d+)\s*$/i, "$1..$2");
    try {
      await apply(changed().map(([name, { value }]) => [name, value.trim() || null]));
      dialog.close();
    } catch (error) {
      fill(status, failureNotice(error)).scrollIntoView({ block: "nearest" });
    }
  }

  const body = h(
    "form",
    { class: "stack", onsubmit: submit },
    h(
      "div",
      { class: "field-pairs" },
      row("title"),
      row("author"),
      row("grid", "Rows by columns, such as 6x6"),
      row("wrap"),
      row("boxes", "Such as 2x3, or none"),
      row("digits", "Such as 0..8"),
    ),
    row("code", "Such as row 3, column 5"),
    row("rules"),
    h("datalist", { id: "grid-sizes" }, SIZES.map((value) => h("option", { value }))),
    status,
    h("input", { type: "submit", hidden: true }),
  );
  const actions = [button("Cancel", () => dialog.close()), button(accept, submit, { kind: "primary" })];
  const closing = new AbortController();
  const dialog = openDialog({ title, body, actions, onClose: () => closing.abort() });
  addEventListener("beforeunload", (event) => changed().length > 0 && event.preventDefault(), { signal: closing.signal });
}

/** @type {(context: Context, blank: Exhibit) => void} */
export function openNewPuzzle(context, blank) {
  const { backend } = context;
  openSettings({
    title: "New puzzle",
    accept: "Create",
    settings: {},
    async apply(changes) {
      const source = await withSettings(backend, { source: blank.source }, changes);
      const { diagnostics } = await backend.request("inspect", { source });
      const fault = diagnostics.find(({ severity }) => severity === "error");
      if (fault) throw new Error(explained(fault));
      await enterNew(context, "set", { source });
    },
  });
}
