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
/** @typedef {"title" | "author" | "rules" | "grid" | "holes" | "digits" | "boxes" | "wrap" | "code"} Setting */
/** @typedef {[Setting, string | null][]} SettingChanges */

/** @type {Record<Setting, string>} */
const LABELS = {
  title: "Title",
  author: "Author",
  grid: "Size",
  holes: "Holes",
  wrap: "Edges wrap",
  boxes: "Boxes",
  digits: "Digits",
  code: "Solution code",
  rules: "Rules text",
};

const SIZES = ["4x4", "5x5", "6x6", "7x7", "8x8", "9x9", "10x10", "12x12", "16x16"];

/** Boards to start from, each as a `grid` setting. @type {[string, string][]} */
const LAYOUTS = [
  ["9x9", "One grid"],
  ["9x9 at r1c1, r7c7", "Twins"],
  ["9x9 at r1c1, r1c13, r7c7, r13c1, r13c13", "Samurai"],
];

/** @type {[string, string][]} */
const WRAPS = [
  ["", "No"],
  ["horizontal", "Left and right"],
  ["vertical", "Top and bottom"],
  ["both", "Both ways"],
];

/** @type {(text: string) => string} */
const asSize = (text) => text.replace(/^(\d+)(?:\s*(?:by|\*)\s*|\s+[x×]\s*|[x×]\s+)(\d+)$/i, "$1x$2");

/** @type {(text: string) => string} */
const asCells = (text) => text.split(/[\s,;]+/).filter(Boolean).join(", ");

/**
 * From the way that people say them: "6" and "6 by 6" for 6x6, "1-6" for 1..6, and WORDS for "WORDS".
 * @type {Record<string, ((text: string) => string) | undefined>}
 */
const AS_WRITTEN = {
  grid: (text) => asSize(text).replace(/^(\d+)$/, "$1x$1"),
  at: asCells,
  holes: asCells,
  boxes: asSize,
  digits: (text) => text.replace(/^(\d+|\p{L})(?:\s*[-–]\s*|\s+to\s+)(\d+|\p{L})$/iu, "$1..$2").replace(/^\d*\p{L}[\p{L}\d]*$/u, '"$&"'),
};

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
  // The `grid` setting has two boxes: the size, and where the grids lie.
  const partsOf = (/** @type {string} */ grid) => grid.replace(/#.*/g, "").replace(/\s+/g, " ").split(/ ?at ?/);
  const [size, at = ""] = partsOf(settings.grid ?? "");
  const controls = {
    title: line("title", "Untitled"),
    author: line("author", ""),
    grid: h("input", { value: size, placeholder: "9x9", autocomplete: "off" }),
    at: h("input", { value: at, placeholder: "One grid", autocomplete: "off" }),
    holes: h("input", { value: asCells((settings.holes ?? "").replace(/#.*/g, "")), placeholder: "None", autocomplete: "off" }),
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
  const layouts = LAYOUTS.map(([grid, label]) =>
    button(label, () => ([controls.grid.value, controls.at.value = ""] = partsOf(grid))),
  );
  // Only what is touched here is written, so a setting that the form cannot spell stays as it is.
  const all = Object.entries(controls).map(([name, control]) => ({ name, control, first: control.value.trim() }));
  const changed = () => all.filter(({ control, first }) => control.value.trim() !== first);

  /** @returns {SettingChanges} */
  function changes() {
    for (const { name, control } of changed()) control.value = AS_WRITTEN[name]?.(control.value.trim()) ?? control.value;
    const names = new Set(changed().map(({ name }) => /** @type {Setting} */ (name === "at" ? "grid" : name)));
    const [size, at] = [controls.grid.value.trim(), controls.at.value.trim()];
    return [...names].map((name) => [name, (name === "grid" && at ? `${size || "9x9"} at ${at}` : controls[name].value.trim()) || null]);
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    try {
      await apply(changes());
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
      field("Grids at", controls.at, "For several: the top left cell of each"),
      row("boxes", "Such as 2x3, or none"),
      row("digits", "Such as 0..8, or letters: A..I"),
      row("holes", "Squares with no cell, such as r5c5"),
      row("wrap"),
    ),
    h("div", { class: "row", role: "group", "aria-label": "Layouts" }, layouts),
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
