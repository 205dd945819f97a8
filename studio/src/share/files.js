// Files for the user to keep, and the two kinds that a build without `print` leaves to the browser.
import { h } from "../ui/dom.js";
import { paragraphs } from "../ui/text.js";

/** @import { Description, Exported } from "../api/protocol.js" */

const PNG_WIDTH = 1800;

/** @type {(exported: Pick<Exported, "text" | "base64" | "mime">) => Blob} */
export function blobOf({ text = "", base64, mime }) {
  const content = base64 === undefined ? text : Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Blob([content], { type: mime });
}

/** @type {(name: string, blob: Blob) => void} */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A file name without its ending. @param {string | null | undefined} title */
export const stemOf = (title) =>
  title
    ?.toLowerCase()
    .match(/[\p{L}\d]+/gu)
    ?.join("-")
    .slice(0, 60) ?? "puzzle";

/** @type {(svg: string, alt: string) => HTMLImageElement} */
export const imageOf = (svg, alt) => h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });

/** @type {(svg: string) => Promise<Blob>} */
export async function pngOf(svg) {
  const image = imageOf(svg, "");
  await image.decode();
  const canvas = h("canvas", { width: PNG_WIDTH, height: Math.round((PNG_WIDTH * image.naturalHeight) / image.naturalWidth) });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This browser cannot draw a PNG. Export SVG instead.");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The picture is too large for a PNG. Export SVG instead."))));
  });
}

/**
 * Opens the browser's print window on a page with only the puzzle.
 * @type {(puzzle: Description, svg: string) => Promise<void>}
 */
export async function printPage({ title, author, rules }, svg) {
  const image = imageOf(svg, "The grid");
  const page = h(
    "article",
    { class: "print-page" },
    title && h("h1", null, title),
    author && h("p", null, `by ${author}`),
    image,
    paragraphs(rules),
  );
  await image.decode();
  document.querySelector(".print-page")?.remove();
  document.body.append(page);
  addEventListener("afterprint", () => page.remove(), { once: true });
  print();
}

/**
 * The playable page for a puzzle. Escaping `<` keeps its text from closing the script that holds it.
 * @type {(template: string, source: string) => string}
 */
export const playablePage = (template, source) =>
  template.replace('"NINEFOLD_PUZZLE"', () => JSON.stringify(source).replaceAll("<", "\\u003c"));
