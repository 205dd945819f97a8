import { isAbort } from "../api/errors.js";
import { h } from "./dom.js";
import { messageOf, withCode } from "./text.js";

/**
 * A modal dialog makes the rest of the page inert and covers it, so messages go inside the topmost one.
 * @param {string} name the region's class
 */
function liveRegion(name) {
  const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  return host.querySelector(`:scope > .${name}`) ?? host.appendChild(h("div", { class: name, "aria-live": "polite" }));
}

/**
 * Shows a message for a few seconds.
 * @param {string} text
 * @param {{kind?: "info" | "good" | "warn" | "bad", action?: {label: string, run: () => unknown}}} [options]
 */
export function toast(text, { kind = "info", action } = {}) {
  const region = liveRegion("toasts");
  const element = h("div", { class: `toast ${kind}` }, h("span", null, withCode(text)));
  if (action) {
    const onclick = () => {
      element.remove();
      action.run();
    };
    element.append(h("button", { type: "button", onclick }, action.label));
  }
  for (const earlier of [...region.children]) if (earlier.textContent === element.textContent) earlier.remove();
  region.append(element);
  setTimeout(() => element.remove(), action || kind === "bad" || kind === "warn" ? 8000 : 3000);
}

/**
 * Tells screen readers alone.
 * @param {string} text
 */
export function announce(text) {
  liveRegion("announcements").textContent = text;
}

/**
 * Shows what went wrong, unless the work was merely cancelled.
 * @param {unknown} error
 */
export function report(error) {
  if (!isAbort(error)) toast(messageOf(error), { kind: "bad" });
}
