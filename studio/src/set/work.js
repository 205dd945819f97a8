// Where the source came from and where it is kept: a file, a draft, or so far only the address.
import { unpackPuzzle } from "../app/link.js";
import { report } from "../ui/toast.js";
import { draftHash, fileHash, freshDraftId, listDrafts, readDraft, removeDraft, writeDraft } from "./drafts.js";

/** @import { FileContent, FileInfo, Saved } from "../api/protocol.js" */
/** @import { Context } from "../app/context.js" */
/** @import { Draft } from "./drafts.js" */

/** @type {(context: Context, id: string | null) => Promise<(FileInfo & FileContent) | null>} */
async function fileIfOpen({ backend }, id) {
  const isOpen = id !== null && (await backend.files?.list({}))?.files.some((file) => file.id === id);
  return (isOpen && (await backend.files?.read({ id }))) || null;
}

/** The editor's own line ends, so that an untouched source does not count as changed. @param {string} text */
const plain = (text) => text.replace(/\r\n?/g, "\n");

export class Work {
  /** The file that it stands for, as it was last read or saved. @type {(FileInfo & FileContent) | null} */
  file = null;
  /** The draft that holds its changes, once there are any. @type {Draft | null} */
  draft = null;
  /** Changes to the same file that an earlier visit left unsaved. @type {Draft | null} */
  leftOver = null;
  /** The state of the file that the changes were made to. @type {string | null} */
  stamp = null;
  source = "";
  #context;
  /** A draft that is open in two tabs parts into two, so that neither overwrites the other. */
  #tabs = new BroadcastChannel("ninefold-drafts");

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.#tabs.onmessage = ({ data }) => {
      if (this.draft && data === this.draft.id) this.#keep({ ...this.draft, id: freshDraftId() });
    };
    context.signal.addEventListener("abort", () => this.#tabs.close());
  }

  /** Opens what the address names, or else a blank puzzle. @param {Context} context */
  static async open(context) {
    const { backend, route } = context;
    const work = new Work(context);
    const [draftId, packed] = [route.path[0], route.query.get("puzzle")];
    work.draft = draftId ? await readDraft(backend, draftId) : null;
    if (draftId && !work.draft) throw new Error("This draft has been saved or deleted since.");
    const fileId = work.draft?.file ?? route.query.get("file");
    work.file = await fileIfOpen(context, fileId);
    const linked = packed === null ? null : await unpackPuzzle(packed);
    const source = work.draft?.source ?? linked ?? work.file?.source;
    if (source === undefined && fileId !== null)
      throw new Error("That file is not open in this studio. Start it with “ninefold studio FILE”.");
    work.source = plain(source ?? (await backend.request("gallery", {})).blanks[0].source);
    // A link's puzzle may be an older state of its file, and then saving it must ask.
    work.stamp = work.draft ? work.draft.stamp : work.isSaved ? (work.file?.stamp ?? null) : null;
    if (work.file && !work.draft) {
      const drafts = await listDrafts(backend);
      work.leftOver = drafts.find((draft) => draft.file === fileId && draft.source !== work.source) ?? null;
    }
    return work;
  }

  get isSaved() {
    return this.file !== null && plain(this.file.source) === this.source;
  }

  /** @param {Draft} draft */
  #keep(draft) {
    this.draft = draft;
    writeDraft(this.#context.backend, draft).catch(report);
    this.#tabs.postMessage(draft.id);
    this.#address(draftHash(draft));
  }

  /** @param {string} hash */
  #address(hash) {
    if (location.hash !== hash && !this.#context.signal.aborted) this.#context.replaceAddress(hash);
  }

  /**
   * Keeps the source as a draft, unless the file has it.
   * @param {string} source
   * @param {string | null} title
   */
  record(source, title) {
    this.source = source;
    const { file, draft, stamp } = this;
    if (file && this.isSaved) {
      if (draft) removeDraft(this.#context.backend, draft.id).catch(report);
      this.draft = null;
      this.stamp = file.stamp;
      this.#address(fileHash(file.id));
    } else {
      const name = file?.name ?? title ?? "Untitled puzzle";
      this.#keep({ id: draft?.id ?? freshDraftId(), source, name, file: file?.id ?? draft?.file ?? null, stamp, updated: Date.now() });
    }
  }

  /** From now on it stands for this file, which holds `source`. @type {(saved: Saved, source: string) => void} */
  savedAs(saved, source) {
    this.readAs({ ...saved, source, writable: true, format: "Ninefold", unread: [], recognised: [] });
  }

  /** @param {FileInfo & FileContent} file */
  readAs(file) {
    this.file = file;
    this.stamp = file.stamp;
  }
}
