// The bar above the grid.
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { withCode } from "../ui/text.js";
import { errorsOf } from "./analysis.js";

/** @import { Fix } from "../api/protocol.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Knowledge } from "./analysis.js" */
/** @import { Summary } from "./wording.js" */

/** @type {Record<Summary["state"], IconName | null>} */
const ICONS = {
  checking: null,
  miswritten: "code",
  template: "dice",
  failed: "alert",
  partial: "alert",
  unique: "check",
  multiple: "multiple",
  none: "cross",
  unknown: "help",
};

/** @param {Record<"stop" | "retry" | "showError", () => void> & {mend: (fix: Fix) => void}} actions */
export function createVerdict({ stop, retry, showError, mend }) {
  const [sign, headline, detail] = [h("span", { class: "verdict-sign" }), h("strong"), h("small")];
  const buttons = {
    stop: button("Stop", stop, { kind: "quiet", title: "Stop the search" }),
    retry: button("Run again", retry, { kind: "quiet" }),
    showError: button("Show", showError, { kind: "quiet", title: "Go to the error" }),
  };
  buttons.stop.classList.add("belated");
  const text = h("div", { class: "caption", role: "status", "aria-label": "Verdict" }, headline, " ", detail);
  const fixes = h("div", { class: "fixes" });
  const element = h("div", { class: "verdict" }, sign, text, Object.values(buttons), fixes);

  /** @type {(summary: Summary, known: Knowledge) => void} */
  function show(summary, { busy, complete, inspection, choices }) {
    const name = ICONS[summary.state];
    if (element.dataset.state !== summary.state) fill(sign, name ? icon(name) : h("span", { class: "spinner" }));
    element.dataset.state = summary.state;
    // Writing the same words again would have a screen reader repeat them.
    if (headline.textContent !== summary.headline) headline.textContent = summary.headline;
    if (detail.title !== summary.detail) fill(detail, withCode(summary.detail)).title = summary.detail;
    fill(fixes, errorsOf(inspection)[0]?.fixes.map((fix) => button(fix.label, () => mend(fix))));
    buttons.stop.hidden = !busy;
    buttons.showError.hidden = summary.state !== "miswritten";
    buttons.retry.hidden = busy || !!complete || (!choices && ["miswritten", "template", "unique"].includes(summary.state));
  }

  return { element, show };
}
