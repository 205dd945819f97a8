import { button } from "./controls.js";
import { freshId, h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * Opens a modal dialog. Escape and the cross close it, and focus then returns to where it was.
 * @param {{title: string, body: Child, actions?: Node[], size?: "wide" | "full", onClose?: () => unknown}} options
 */
export function openDialog({ title, body, actions = [], size, onClose }) {
  const heading = h("h2", { id: freshId() }, title);
  /** @type {() => void} */
  const close = () => element.close();
  const element = h(
    "dialog",
    { class: `dialog ${size ?? ""}`, "aria-labelledby": heading.id },
    h("header", null, heading, button("Close", close, { icon: "cross", iconOnly: true, kind: "quiet" })),
    h("div", { class: "dialog-body" }, body),
    actions.length > 0 && h("footer", null, actions),
  );
  element.addEventListener("close", () => {
    element.remove();
    onClose?.();
  });
  document.body.append(element);
  element.showModal();
  const first = element.querySelector("[autofocus], .dialog-body :is(input, textarea, select), footer .primary");
  if (first instanceof HTMLElement) first.focus();
  return { element, close };
}

/**
 * Asks a yes-or-no question. Closing the dialog is a no.
 * @param {{title: string, text: string, accept: string, danger?: boolean}} question
 * @returns {Promise<boolean>}
 */
export function confirm({ title, text, accept, danger }) {
  return new Promise((resolve) => {
    const yes = button(accept, () => dialog.element.close("yes"), { kind: danger ? "danger" : "primary" });
    const dialog = openDialog({
      title,
      body: h("p", null, text),
      actions: [button("Cancel", () => dialog.close()), yes],
      onClose: () => resolve(dialog.element.returnValue === "yes"),
    });
  });
}
