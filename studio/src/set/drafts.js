// Unsaved work, kept in the store so that it outlives the tab and the server.
/** @import { Backend } from "../api/backend.js" */

/**
 * @typedef {object} Draft
 * @property {string} id
 * @property {string} source
 * @property {string} name
 * @property {string | null} file The id of the file that it changes.
 * @property {string | null} stamp That file's state when the changes began.
 * @property {number} updated Milliseconds since 1970.
 */

const VERSION = 1;
const PREFIX = "draft-";

export const freshDraftId = () => crypto.getRandomValues(new Uint32Array(2)).reduce((id, part) => id + part.toString(36), "");

/** @type {(draft: {id: string}) => string} */
export const draftHash = ({ id }) => `#/set/${id}`;

/** @type {(id: string) => string} */
export const fileHash = (id) => `#/set?${new URLSearchParams({ file: id })}`;

/** @type {(backend: Backend, draft: Draft) => Promise<unknown>} */
export const writeDraft = (backend, { id, ...draft }) => backend.store.set(PREFIX + id, { version: VERSION, ...draft });

/** @type {(backend: Backend, id: string) => Promise<unknown>} */
export const removeDraft = (backend, id) => backend.store.remove(PREFIX + id);

/** @type {(backend: Backend, id: string) => Promise<Draft | null>} */
export async function readDraft(backend, id) {
  const kept = /** @type {Partial<Draft> & {version?: number} | null} */ (await backend.store.get(PREFIX + id));
  if (Number(kept?.version) > VERSION) throw new Error("This draft was made by a newer Ninefold. Update to open it.");
  if (typeof kept?.source !== "string") return null;
  const { source, name, file = null, stamp = null, updated } = kept;
  return { id, source, name: String(name ?? "Untitled"), file, stamp, updated: Number(updated) || 0 };
}

/**
 * Those that this version can read, newest first.
 * @param {Backend} backend
 */
export async function listDrafts(backend) {
  const keys = await backend.store.list(PREFIX);
  const read = await Promise.allSettled(keys.map((key) => readDraft(backend, key.slice(PREFIX.length))));
  const drafts = read.flatMap((result) => (result.status === "fulfilled" && result.value ? [result.value] : []));
  return drafts.sort((a, b) => b.updated - a.updated);
}

/** "just now", "5 minutes ago", "yesterday". @param {number} time */
export function ago(time) {
  const minutes = Math.round((Date.now() - time) / 60_000);
  if (minutes < 1) return "just now";
  const words = new Intl.RelativeTimeFormat("en-GB", { numeric: "auto" });
  if (minutes < 60) return words.format(-minutes, "minute");
  return minutes < 24 * 60 ? words.format(-Math.round(minutes / 60), "hour") : words.format(-Math.round(minutes / (24 * 60)), "day");
}
