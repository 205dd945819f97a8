import { freshId, h } from "./dom.js";
import { icon } from "./icons.js";
import { toast } from "./toast.js";

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/** @typedef {{icon?: IconName, kind?: "primary" | "quiet" | "danger", iconOnly?: boolean, title?: string}} Look */

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onClick
 * @param {Look} [look]
 */
export function button(label, onClick, look = {}) {
  return h(
    "button",
    {
      type: "button",
      class: ["button", look.kind, look.iconOnly && "icon-only"].filter(Boolean).join(" "),
      title: look.title ?? (look.iconOnly && label),
      "aria-label": look.iconOnly && label,
      onclick: onClick,
    },
    look.icon && icon(look.icon),
    !look.iconOnly && h("span", null, label),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function toggle(label, checked, onChange) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onChange(input.checked));
  return h("label", { class: "toggle" }, input, h("span", null, label));
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [help]
 */
export function field(label, control, help) {
  control.id ||= freshId();
  const note = help && h("small", { id: freshId(), class: "muted" }, help);
  if (note) control.setAttribute("aria-describedby", note.id);
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control, note || null);
}

const noticeIcons = /** @type {const} */ ({ info: "info", good: "check", warn: "alert", bad: "alert" });

/**
 * @param {keyof typeof noticeIcons} kind
 * @param {Child[]} children
 */
export function notice(kind, ...children) {
  return h(
    "div",
    { class: `notice ${kind}` },
    icon(noticeIcons[kind]),
    h("div", { class: "notice-body" }, ...children),
  );
}

/** @param {string} label */
export function spinner(label) {
  return h("span", { class: "spinner", role: "status" }, label);
}

/**
 * @param {string} label
 * @param {() => string | Promise<string>} text
 * @param {Look} [look]
 */
export function copyButton(label, text, look = {}) {
  return button(label, async () => copy(await text()), { icon: "copy", ...look });
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied", { kind: "good" });
  } catch {
    toast("The browser would not copy that. Select the text and copy it yourself.", { kind: "warn" });
  }
}
