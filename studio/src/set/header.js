// Set's part of the top bar.
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @import { SetState } from "./set.js" */
/** @import { WorkingCopy } from "./working-copy.js" */

/** @type {(copy: WorkingCopy) => string} */
function keptAs({ file, draft, isSaved }) {
  if (!file) return draft ? "Kept as a draft" : "No changes yet";
  if (!file.writable) return `From ${file.name}, not saved yet`;
  return `${file.name} · ${!isSaved ? "unsaved changes" : file.stamp === null ? "not saved yet" : "saved"}`;
}

/**
 * Fills the top bar, and returns what brings it up to date.
 * @param {SetState} state
 * @param {WorkingCopy} copy
 * @param {Record<"details" | "undo" | "redo" | "save", () => unknown>} actions
 */
export function mountHeader({ context, editor }, copy, actions) {
  const [name, state] = [h("strong"), h("small", { class: "muted" })];
  const details = h(
    "button",
    { type: "button", class: "button quiet work-title", title: "Title, size and other details", onclick: actions.details },
    h("span", { class: "visually-hidden" }, "Puzzle details: "),
    h("span", { class: "caption" }, name, " ", state),
    icon("settings"),
  );
  const undo = button("Undo", actions.undo, { icon: "undo", iconOnly: true, kind: "quiet" });
  const redo = button("Redo", actions.redo, { icon: "redo", iconOnly: true, kind: "quiet" });
  const save = button("Save", actions.save, {
    icon: "save",
    title: context.backend.files ? "Save (Ctrl+S)" : "Download the source (Ctrl+S)",
  });
  save.classList.add("save");
  fill(context.header, details, undo, redo, save);

  return (/** @type {string | null} */ title) => {
    name.textContent = title ?? "Untitled puzzle";
    state.textContent = keptAs(copy);
    undo.disabled = !editor.canUndo;
    redo.disabled = !editor.canRedo;
    save.classList.toggle("primary", !!copy.file && !copy.isSaved);
    context.setTitle(name.textContent);
  };
}
