// Unsaved work, kept in the store so that it outlives the tab and the server.
import { freshName } from "../api/revisions.js";

/** @import { Backend } from "../api/backend.js" */
/** @import { Held } from "../api/store.js" */

/**
 * @typedef {object} Content
 * @property {string} source
 * @property {string} name
 * @property {string | null} file The id of the file that it changes.
 * @property {string | null} stamp That file's state when the changes began.
 */
/** @typedef {Held & Content & {updated: number}} Draft */

const VERSION = 1;
const PREFIX = "draft-";

export const freshDraftKey = () => PREFIX + freshName();

/** @type {(draft: {key: string}) => string} */
export const draftHash = ({ key }) => `#/set/${key.slice(PREFIX.length)}`;

/** @type {(id: string) => string} */
export const fileHash = (id) => `#/set?${new URLSearchParams({ file: id })}`;

/** @type {(content: Content) => object} */
export const writeDraft = (content) => ({ version: VERSION, ...content });

/** @type {(held: Held) => boolean} */
const isNewer = ({ value }) => Number(value.version) > VERSION;

/** @type {(held: Held) => Draft[]} None if this version cannot read it. */
function read(held) {
  const { source, name, file = null, stamp = null, updated } = held.value;
  if (isNewer(held) || typeof source !== "string") return [];
  return [{ ...held, source, name: String(name ?? "Untitled"), file, stamp, updated: Number(updated) || 0 }];
}

/** @type {(backend: Backend, id: string) => Promise<Draft>} */
export async function readDraft({ store }, id) {
  const held = (await store.all(PREFIX + id)).find(({ key }) => key === PREFIX + id);
  if (held && isNewer(held)) throw new Error("This draft was made by a newer Ninefold. Update to open it.");
  const [draft] = held ? read(held) : [];
  if (!draft) throw new Error("This draft has been saved or deleted since.");
  return draft;
}

/** Those that this version can read, newest first. @param {Backend} backend */
export const listDrafts = async ({ store }) => (await store.all(PREFIX)).flatMap(read);
