// Where the source came from and where it is kept: a file, a draft, or so far only the address.
import { familyOf } from "../api/revisions.js";
import { unpackPuzzle } from "../app/link.js";
import { Listeners } from "../ui/listeners.js";
import { report } from "../ui/toast.js";
import { draftHash, fileHash, freshDraftKey, listDrafts, readDraft, writeDraft } from "./drafts.js";

/** @import { FileContent, Saved } from "../api/protocol.js" */
/** @import { Entry, Stored } from "../api/store.js" */
/** @import { Context } from "../app/context.js" */

/** @type {(context: Context, id: string | null) => Promise<(FileContent) | null>} */
async function fileIfOpen({ backend }, id) {
  const isOpen = id !== null && (await backend.files?.list({}))?.files.some((file) => file.id === id);
  return (isOpen && (await backend.files?.read({ id }))) || null;
}

/** The editor's own line ends, so that an untouched source does not count as changed. @param {string} text */
const plain = (text) => text.replace(/\r\n?/g, "\n");

export class WorkingCopy {
  /** The file that it stands for, as it was last read or saved. @type {(FileContent) | null} */
  file = null;
  /** The id of a file that the draft changes, but that this studio has not opened. @type {string | null} */
  absentFile = null;
  /** The draft that holds its changes, once there are any. @type {Entry | null} */
  draft = null;
  /** The state of the file that the changes were made to. @type {string | null} */
  stamp = null;
  source = "";
  /** Told when another window has changed the draft too, and it has become two. */
  partings = new Listeners();
  #context;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    const { signal } = context;
    for (const event of ["focus", "pagehide"]) addEventListener(event, () => this.draft?.touch().catch(report), { signal });
  }

  /** Opens what the address names, or else a blank puzzle. @param {Context} context */
  static async open(context) {
    const { backend, route } = context;
    const copy = new WorkingCopy(context);
    const [draftId, packed] = [route.path[0], route.query.get("puzzle")];
    const draft = draftId ? await readDraft(backend, draftId) : null;
    copy.draft = draft && copy.#take(draft);
    const fileId = draft?.file ?? route.query.get("file");
    copy.file = await fileIfOpen(context, fileId);
    copy.absentFile = copy.file ? null : (draft?.file ?? null);
    const linked = packed === null ? null : await unpackPuzzle(backend, packed);
    const source = draft?.source ?? linked ?? copy.file?.source;
    if (source === undefined && fileId !== null)
      throw new Error("That file is not open in this studio. Start it with “ninefold studio FILE”.");
    copy.source = plain(source ?? (await backend.request("gallery", {})).blanks[0].source);
    // A link's puzzle may be an older state of its file, and then saving it must ask.
    copy.stamp = draft ? draft.stamp : copy.isSaved ? (copy.file?.stamp ?? null) : null;
    return copy;
  }

  get isSaved() {
    return this.file !== null && plain(this.file.source) === this.source;
  }

  /** The drafts that hold other changes to the same file, or another version of this draft. The newest is first. */
  async rivals() {
    const own = this.draft?.key ?? "";
    return (await listDrafts(this.#context.backend)).filter(
      ({ key, file, source }) => key !== own && source !== this.source && (file === this.file?.id || familyOf(key) === familyOf(own)),
    );
  }

  /** @param {Stored} held */
  #take(held) {
    const entry = this.#context.backend.store.take(held, () => {
      if (entry !== this.draft) return;
      this.#address(draftHash(entry));
      this.partings.tell(undefined);
    });
    return entry;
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
    const { file, stamp } = this;
    if (file && this.isSaved) {
      this.draft?.remove().catch(report);
      this.draft = null;
      this.stamp = file.stamp;
      this.#address(fileHash(file.id));
    } else {
      const name = file?.name ?? title ?? "Untitled puzzle";
      this.draft ??= this.#take({ key: freshDraftKey(), value: null });
      this.draft.write(writeDraft({ source, name, file: file?.id ?? this.absentFile, stamp })).catch(report);
      this.#address(draftHash(this.draft));
    }
  }

  /** From now on it stands for this file, which holds `source`. @type {(saved: Saved, source: string) => void} */
  savedAs(saved, source) {
    this.readAs({ ...saved, source, writable: true, format: "Ninefold", unread: [], recognised: [], count: 1 });
  }

  /** @param {FileContent} file */
  readAs(file) {
    this.file = file;
    this.stamp = file.stamp;
  }
}
