// The export dialog: choose a format, see what it will hold, and take it.
import { isAbort } from "../api/errors.js";
import { latest } from "../api/latest.js";
import { segments } from "../ui/choice.js";
import { button, copyButton, notice, spinner } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { failureNotice } from "../ui/notices.js";
import { report } from "../ui/toast.js";
import { blobOf, download, imageOf, playablePage, pngOf, printPage, stemOf } from "./files.js";
import { linkLine, omissions } from "./parts.js";

/** @import { ExportFormat } from "../api/protocol.js" */
/** @import { Context } from "../app/context.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Subject } from "./parts.js" */

/** @typedef {ExportFormat | "page"} Format */
/** @typedef {{preview: Child, actions: HTMLElement[]}} Offer */

/** @type {Record<Format, {label: string, about: string}>} */
const FORMATS = {
  png: { label: "PNG", about: "A picture for posts and chat." },
  svg: { label: "SVG", about: "A picture that is sharp at any size." },
  pdf: { label: "PDF", about: "A page to print, with title, author and rules." },
  page: { label: "Playable page", about: "One HTML file with checking and hints. It needs no server and no network." },
  sudokupad: { label: "SudokuPad", about: "A link for any puzzle, with its picture, rules text and solution check." },
  fpuzzles: { label: "f-puzzles", about: "A link with the rules that f-puzzles knows." },
  iss: { label: "ISS", about: "Text for the Interactive Sudoku Solver, with the rules that it knows." },
  nine: { label: ".nine", about: "The source, with your own rules and comments." },
};

/** @type {(format: Format) => format is "png" | "svg" | "pdf"} */
const isPicture = (format) => format === "png" || format === "svg" || format === "pdf";

/** @type {(label: string, run: () => unknown) => HTMLElement} */
const take = (label, run) => button(label, () => Promise.resolve().then(run).catch(report), { icon: "download", kind: "primary" });

/** @type {(context: Context, subject: Subject, format: "png" | "svg" | "pdf", solution: boolean, signal: AbortSignal) => Promise<Offer>} */
async function picture({ backend, about }, { puzzle, description }, format, solution, signal) {
  const request = (/** @type {ExportFormat} */ format) => backend.request("export", { ...puzzle, format, solution }, { signal });
  const drawn = await request("svg");
  const svg = drawn.text ?? "";
  const preview = [h("div", { class: "export-picture" }, imageOf(svg, solution ? "The solution" : "The puzzle")), omissions(drawn.omitted)];
  if (about.exports.includes(format)) {
    const fetch = async () => {
      const exported = format === "svg" ? drawn : await request(format);
      download(exported.name, blobOf(exported));
    };
    return { preview, actions: [take("Download", fetch)] };
  }
  if (format === "png")
    return { preview, actions: [take("Download", async () => download(drawn.name.replace(/svg$/, "png"), await pngOf(svg)))] };
  const how = notice("info", "Choose “Save as PDF” in the print window.");
  return { preview: [preview, how], actions: [take("Print…", () => printPage(description, svg))] };
}

/** @type {(context: Context, subject: Subject, signal: AbortSignal) => Promise<Offer>} */
async function page(context, { puzzle, description }, signal) {
  const template = await context.backend.pageTemplate();
  if (template === null) {
    const why = h("p", null, "This copy of Ninefold lacks the WebAssembly build that such a page runs on.");
    const commands = h("pre", null, "cargo xtask site\nninefold studio --site target/site");
    const how = [h("p", null, "In a checkout of Ninefold, build it once and start the studio with it:"), commands];
    return { preview: notice("info", why, how), actions: [] };
  }
  const { source } = await context.backend.request("publish", puzzle, { signal });
  const blob = blobOf({ text: playablePage(template, source), mime: "text/html" });
  const name = `${stemOf(description.title)}.html`;
  const preview = notice("good", h("strong", null, name), `, ${(blob.size / 1e6).toFixed(1)} MB. Send it, or put it on any website.`);
  return { preview, actions: [take("Download", () => download(name, blob))] };
}

/** @type {(context: Context, subject: Subject, format: ExportFormat, signal: AbortSignal) => Promise<Offer>} */
async function text({ backend }, { puzzle }, format, signal) {
  const exported = await backend.request("export", { ...puzzle, format }, { signal });
  const { text = "", omitted, name } = exported;
  const label = FORMATS[format].label;
  if (/^https?:\S+\s*$/.test(text)) return { preview: [linkLine(`${label} link`, text.trim()), omissions(omitted)], actions: [] };
  const preview = [omissions(omitted), h("textarea", { class: "export-text", readonly: true, "aria-label": `${label} text` }, text)];
  return { preview, actions: [copyButton("Copy", () => text), take("Download", () => download(name, blobOf(exported)))] };
}

/** @type {(context: Context, subject: Subject) => void} */
export function openExport(context, subject) {
  const requests = latest();
  /** @type {Format} */
  let format = "png";
  let solution = false;
  const [about, preview, actions] = [h("p", { class: "muted" }), h("div", { class: "stack export-preview" }), h("div", { class: "row" })];
  const content = segments(
    "Content",
    [
      ["puzzle", "Puzzle"],
      ["solution", "Solution"],
    ],
    "puzzle",
    (chosen) => {
      solution = chosen === "solution";
      refresh();
    },
  );

  async function refresh() {
    const signal = requests.next();
    fill(about, FORMATS[format].about);
    content.hidden = !isPicture(format);
    fill(preview, spinner("Preparing…"));
    fill(actions);
    try {
      const offer = await (isPicture(format)
        ? picture(context, subject, format, solution, signal)
        : format === "page"
          ? page(context, subject, signal)
          : text(context, subject, format, signal));
      signal.throwIfAborted();
      fill(preview, offer.preview);
      fill(actions, offer.actions);
    } catch (error) {
      if (!isAbort(error)) fill(preview, failureNotice(error));
    }
  }

  const options = Object.entries(FORMATS).map(([id, { label }]) => /** @type {[Format, string]} */ ([id, label]));
  const formats = segments("Format", options, format, (chosen) => {
    format = chosen;
    refresh();
  });
  formats.classList.add("formats");
  const detail = h(
    "div",
    { class: "stack" },
    subject.caution && notice("warn", subject.caution),
    h("div", { class: "row export-about" }, about, content),
    preview,
  );
  openDialog({
    title: "Export",
    size: "wide",
    body: h("div", { class: "export" }, formats, detail),
    actions: [actions],
    onClose: requests.abort,
  });
  refresh();
}
