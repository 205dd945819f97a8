// Opening what is pasted, dropped or chosen.
import { isAbort } from "../api/errors.js";
import { latest } from "../api/latest.js";
import { unpackPuzzle } from "../app/link.js";
import { button, notice, spinner } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { failureNotice, listNotice } from "../ui/notices.js";
import { located, withCode } from "../ui/text.js";
import { thumbnail } from "./thumbnail.js";
import { waysIn } from "./ways-in.js";

/** @import { Context } from "../app/context.js" */
/** @import { Opened } from "../api/protocol.js" */

const MOST_MEGABYTES = 8;
const STUDIO_LINK = /^[<("'“]*(?:https?|file):[^#]*#\/(?:play|set)\?puzzle=([^&]*)/i;

/** @type {(file: File) => Promise<string>} */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_MEGABYTES << 20) throw new Error(`it is larger than the limit of ${MOST_MEGABYTES} MB`);
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^data:[^,]*,?/, ""));
    reader.onerror = () => reject(new Error("it cannot be read; a folder is no puzzle"));
    reader.readAsDataURL(file);
  });
}

/** @param {Opened} opened */
const reading = ({ unread, recognised }) => [
  unread.length > 0 && listNotice("warn", "Unread", "No verdict, check or hint covers these until you write them as rules.", unread),
  recognised.length > 0 && listNotice("good", "Recognised", "These were worked out from the drawing and the text, and may be misread.", recognised),
];

/** @param {Opened} opened */
function readingUnderFog({ unread, recognised }) {
  const doubt = unread.length > 0 ? "Some of it is unread." : "Its rules were worked out from the drawing and the text.";
  const words = `${doubt} The details would tell what lies under the fog, so only Edit shows them.`;
  return unread.length + recognised.length > 0 && notice(unread.length > 0 ? "warn" : "info", words);
}

/** @type {(context: Context, opened: Opened, signal: AbortSignal) => Promise<void>} */
async function showOpened(context, opened, signal) {
  const { source, format, count, unread, recognised } = opened;
  const { puzzle, diagnostics, template } = await context.backend.request("inspect", { source }, { signal });
  const fault = diagnostics.find(({ severity }) => severity === "error");
  const size = puzzle && `${puzzle.height}×${puzzle.width}`;
  const notes = h(
    "div",
    { class: "stack" },
    h("p", { class: "muted" }, [puzzle?.author && `By ${puzzle.author}`, size, `Read as ${format}`].filter(Boolean).join(" · ")),
    count > 1 && notice("info", `This is the first of ${count} puzzles.`),
    fault && notice("bad", withCode(located(fault, source)), " Edit the puzzle to mend it."),
    template && notice("info", "This is a template. Edit it, and generate a puzzle from there."),
    !fault && !template && unread.length + recognised.length === 0 && notice("good", "Every rule was read."),
    // The lists count and place clues, which the fog may hide.
    puzzle?.fog ? readingUnderFog(opened) : reading(opened),
  );
  openDialog({
    title: puzzle?.title ?? "Untitled puzzle",
    size: "wide",
    body: h("div", { class: "showcase" }, thumbnail(context.backend, { source }), notes),
    actions: waysIn(context, { source }).slice(0, fault || template ? 1 : 2),
  });
}

/**
 * The box that takes a link, a grid or a file. Pasting and dropping work anywhere on the page.
 * @param {Context} context
 */
export function openBox(context) {
  const requests = latest();
  const status = h("div", { role: "alert" });
  const input = h("textarea", {
    rows: 1,
    placeholder: "Paste a link or a grid",
    "aria-label": "Link or grid",
    spellcheck: "false",
    autocapitalize: "off",
    oninput: () => fill(status),
    onkeydown(event) {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      open(input.value);
    },
  });
  const chooser = h("input", { type: "file", hidden: true, "aria-label": "Puzzle file" });
  chooser.addEventListener("change", () => {
    if (chooser.files?.[0]) open(chooser.files[0]);
    chooser.value = "";
  });

  /** @param {string | File} given */
  async function open(given) {
    if (typeof given === "string" && given.trim() === "") {
      fill(status, notice("info", "Paste a link or a grid here first, or choose a file."));
      return input.focus();
    }
    const signal = AbortSignal.any([requests.next(), context.signal]);
    fill(status, spinner("Reading…"));
    try {
      const packed = typeof given === "string" ? given.replace(/\s/g, "").match(STUDIO_LINK)?.[1] : undefined;
      const text = packed === undefined ? given : await unpackPuzzle(context.backend, packed);
      const fields = typeof text === "string" ? { text } : { base64: await base64Of(text) };
      await showOpened(context, await context.backend.request("open", fields, { signal }), signal);
      fill(status);
    } catch (error) {
      const what = typeof given === "string" ? "That" : given.name;
      if (!isAbort(error)) fill(status, failureNotice(error, `${what} cannot be opened`));
    }
  }

  /** @type {(event: Event, data: DataTransfer | null) => void} */
  function take(event, data) {
    if (!data || document.querySelector("dialog[open]")) return;
    const file = data.files[0];
    // Pasting into a box that has text already is editing.
    const isWhole = input.selectionEnd - input.selectionStart === input.value.length;
    if (!file && event.type === "paste" && event.target === input && !isWhole) return;
    event.preventDefault();
    if (!file) input.value = data.getData("text/plain");
    input.scrollIntoView({ block: "nearest" });
    open(file ?? input.value);
  }

  const element = h(
    "div",
    { class: "open-box" },
    h("div", { class: "open-line" }, input, button("Open", () => open(input.value), { kind: "primary" })),
    h(
      "p",
      { class: "muted" },
      "SudokuPad, Sudoku Maker, f-puzzles, ISS, plain grids and .nine. Drop a file here, or ",
      h("button", { type: "button", class: "link", onclick: () => chooser.click() }, "choose a file"),
      ".",
    ),
    chooser,
    status,
  );

  const { signal } = context;
  /** @param {DragEvent} event */
  function onDrag(event) {
    event.preventDefault();
    element.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") take(event, event.dataTransfer);
  }
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) document.addEventListener(type, onDrag, { signal });
  document.addEventListener("paste", (event) => take(event, event.clipboardData), { signal });
  return element;
}
