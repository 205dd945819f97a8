// Revisions, by which a database tells that a write would replace work that its page has not seen.

/**
 * A value's revision is the `writer` and the `updated` time that it holds. A writer is one page's unbroken run of
 * changes, so each of its revisions builds on its earlier ones. For each writer, this has the latest time that is known.
 * @typedef {Record<string, number>} Seen
 */

/** What a page knows once it has read this value. @type {(value: any) => Seen} */
export const seenIn = (value) => ({ [value?.writer ?? ""]: Number(value?.updated) || 0 });

/**
 * The server's store has the same rule. Anyone may replace a value with no revision, such as a preference.
 * @type {(seen: Seen, held: unknown) => boolean}
 */
export const hasSeen = (seen, held) => Object.entries(seenIn(held)).every(([writer, time]) => time <= (seen[writer] ?? 0));

export const freshName = () => crypto.getRandomValues(new Uint32Array(2)).reduce((name, part) => name + part.toString(36), "");

/** The key that all versions of one piece of work start with. @param {string} key */
export const familyOf = (key) => key.split("~")[0];

/** The key for another version of the same work. @type {(key: string, name: string) => string} */
export const siblingOf = (key, name) => `${familyOf(key)}~${name}`;
