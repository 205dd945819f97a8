// Unsaved work, kept in the store so that it outlives the tab and the server.
import { freshName } from "../api/revisions.js";
import { currentSource, version } from "../app/versions.js";

/** @import { Backend } from "../api/backend.js" */
/** @import { Stored } from "../api/store.js" */

/**
 * @typedef {object} Content
 * @property {string} source
 * @property {string} name
 * @property {string | null} file The id of the file that it changes.
 * @property {string | null} stamp That file's state when the changes began.
 */
/** @typedef {Stored & Content & {updated: number}} Draft */

const PREFIX = "draft-";

export const freshDraftKey = () => PREFIX + freshName();

/** @type {(draft: {key: string}) => string} */
export const draftHash = ({ key }) => `#/set/${key.slice(PREFIX.length)}`;

/** @type {(id: string) => string} */
export const fileHash = (id) => `#/set?${new URLSearchParams({ file: id })}`;

/** @type {(content: Content) => object} */
export const writeDraft = (content) => ({ version, ...content });

/** @type {(held: Stored) => boolean} */
const isNewer = ({ value }) => Number(value.version) > version;

/** @type {(backend: Backend, held: Stored) => Promise<Draft | null>} Null if this version cannot read it. */
async function read(backend, held) {
  const { name, file = null, stamp = null, updated } = held.value;
  if (isNewer(held) || typeof held.value.source !== "string") return null;
  const source = await currentSource(backend, held.value);
  return { ...held, source, name: String(name ?? "Untitled"), file, stamp, updated: Number(updated) || 0 };
}

/** @type {(backend: Backend, id: string) => Promise<Draft>} */
export async function readDraft(backend, id) {
  const held = (await backend.store.all(PREFIX + id)).find(({ key }) => key === PREFIX + id);
  if (held && isNewer(held)) throw new Error("This draft was made by a newer Ninefold. Update to open it.");
  const draft = held && (await read(backend, held));
  if (!draft) throw new Error("This draft has been saved or deleted since.");
  return draft;
}

/** Those that this version can read, newest first. @param {Backend} backend */
export async function listDrafts(backend) {
  const drafts = await Promise.all((await backend.store.all(PREFIX)).map((held) => read(backend, held)));
  return drafts.filter((draft) => draft !== null);
}
