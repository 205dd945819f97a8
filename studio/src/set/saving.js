// Saving, and what to do when the file has changed behind our back.
import { isConflict } from "../api/errors.js";
import { blobOf, download, stemOf } from "../share/files.js";
import { button, field, notice } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { failureNotice } from "../ui/notices.js";
import { messageOf, sentence } from "../ui/text.js";
import { report, toast } from "../ui/toast.js";

/** @import { Files } from "../api/backend.js" */
/** @import { Saved } from "../api/protocol.js" */
/** @import { SetState } from "./set.js" */
/** @import { WorkingCopy } from "./working-copy.js" */

/**
 * @param {SetState} state
 * @param {WorkingCopy} copy
 * @param {() => void} onFile The file, or what it holds, is now another.
 */
export function createSaving({ context, editor, known }, copy, onFile) {
  const { files } = context.backend;
  let queue = Promise.resolve();
  /** One at a time, so that each has the stamp that the last one left. @param {() => Promise<unknown>} job */
  const inTurn = (job) => (queue = queue.then(job).then(() => {}, report));
  const stem = () => copy.file?.name.replace(/\.[^.]*$/, "") ?? stemOf(known().inspection?.puzzle?.title);

  /** @param {string} name */
  const downloadAs = (name) =>
    download(name.replace(/(\.nine)?$/i, ".nine"), blobOf({ text: editor.source, mime: "application/octet-stream" }));

  /** @param {(source: string) => Promise<Saved>} write */
  async function saveBy(write) {
    const { source } = editor;
    const saved = await write(source);
    copy.savedAs(saved, source);
    onFile();
    return saved;
  }

  /** @type {(files: Files, suggestion: string) => Promise<void>} */
  async function saveAs(files, suggestion) {
    // With the server gone, a download is the way to save.
    const folder = await files.list({}).then(
      (list) => list.folder,
      () => null,
    );
    const name = h("input", { value: `${suggestion}.nine`, required: true, autocomplete: "off", spellcheck: "false" });
    const status = h("div", { role: "alert" });
    /** @param {Event} event */
    async function submit(event) {
      event.preventDefault();
      if (!name.reportValidity()) return;
      try {
        const saved = await saveBy((source) => files.save_as({ name: name.value.trim(), source }));
        dialog.close();
        toast(`Saved ${saved.path}`, { kind: "good" });
      } catch (error) {
        fill(status, isConflict(error) ? notice("bad", "There is a file of that name already. Choose another.") : failureNotice(error));
      }
    }
    const dialog = openDialog({
      title: "Save as a new file",
      body: h("form", { class: "stack", onsubmit: submit }, field("Name", name, folder ? `In ${folder}` : undefined), status),
      actions: [
        button("Download", () => [downloadAs(name.value.trim() || suggestion), dialog.close()], { icon: "download" }),
        button("Save", submit, { kind: "primary" }),
      ],
    });
    name.setSelectionRange(0, suggestion.length);
  }

  /** @type {(files: Files, id: string, when: () => boolean) => Promise<void>} */
  async function takeTheirs(files, id, when) {
    const file = await files.read({ id });
    if (!when()) return;
    copy.readAs(file);
    if (file.stamp === null) toast(`${file.name} is no longer on disk. Saving writes it again.`, { kind: "warn" });
    else if (file.source !== editor.source) {
      editor.replace(file.source);
      toast(`Loaded ${file.name} as it is on disk. Undo brings back what you had.`);
    }
    onFile();
  }

  /** @type {(files: Files, file: {id: string, name: string}) => void} */
  function askWhichToKeep(files, { id, name }) {
    /** @type {(label: string, job: () => Promise<unknown>, kind?: "primary") => HTMLElement} */
    const choice = (label, job, kind) => button(label, () => [dialog.close(), inTurn(job)], { kind });
    const dialog = openDialog({
      title: `${name} has changed on disk`,
      body: h("p", null, "Something else changed or removed it after you opened it. Keeping yours overwrites that; a copy keeps both."),
      actions: [
        choice("Take theirs", () => takeTheirs(files, id, () => true)),
        choice("Keep mine", () => saveBy((source) => files.save({ id, source, stamp: copy.stamp, force: true }))),
        choice("Save a copy", () => saveAs(files, `${stem()}-copy`), "primary"),
      ],
    });
  }

  async function save() {
    const { file } = copy;
    if (!files) return downloadAs(stem());
    if (!file?.writable) return saveAs(files, stem());
    try {
      await saveBy((source) => files.save({ id: file.id, source, stamp: copy.stamp }));
    } catch (error) {
      if (isConflict(error)) askWhichToKeep(files, file);
      else toast(`Not saved. ${sentence(messageOf(error))}`, { kind: "bad", action: { label: "Download", run: () => downloadAs(stem()) } });
    }
  }

  /** Follows a file that is being edited elsewhere, as long as there is nothing here to lose. */
  async function catchUp() {
    const { file } = copy;
    if (files && file?.stamp && copy.isSaved) await takeTheirs(files, file.id, () => copy.isSaved).catch(() => {});
  }

  return { save: () => inTurn(save), catchUp: () => inTurn(catchUp) };
}
