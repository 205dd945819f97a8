// What the export and share dialogs have in common.
import { copyButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { listNotice } from "../ui/notices.js";

/** @import { Description, Puzzle } from "../api/protocol.js" */

/**
 * What is to leave the studio.
 * @typedef {object} Subject
 * @property {Puzzle} puzzle
 * @property {Description} description
 * @property {string | null} caution Why it may not be ready for players.
 */

/** @param {string[]} omitted */
export const omissions = (omitted) => omitted.length > 0 && listNotice("warn", "Left out", "This format cannot say:", omitted);

/** @type {(label: string, link: string) => HTMLElement} */
export function linkLine(label, link) {
  const input = h("input", { readonly: true, value: link, "aria-label": label });
  input.addEventListener("focus", () => input.select());
  const visit = /^https?:/.test(link) && h("a", { class: "button", href: link, target: "_blank", rel: "noopener noreferrer" }, "Open");
  return h("div", { class: "link-line" }, input, copyButton("Copy", () => link), visit);
}
