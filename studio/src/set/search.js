// Finds rules by what setters call them.

/** @import { Rule } from "../api/protocol.js" */

/** A rule's example can give its other names in a comment. */
const OTHER_NAMES = /^# Also called (.*)\.$/m;

/**
 * Without case, accents, apostrophes or plurals.
 * @type {(text: string) => string[]}
 */
const wordsOf = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
    .flatMap((word) => word.replace(/(?<=...)s$/, "") || []);

/**
 * How well a rule answers a search: under 1 if it has only some of the words, and 0 if none.
 * @type {(rule: Rule, asked: string[]) => number}
 */
function fit({ name, topic, wording, example }, asked) {
  const names = [name, ...(OTHER_NAMES.exec(example ?? "")?.[1].split(",") ?? [])].map((text) => wordsOf(text).join(""));
  const whole = asked.join("");
  const share = (/** @type {string} */ text) => asked.filter((word) => text.includes(word)).length / asked.length;
  if (names.includes(whole)) return names[0] === whole ? 5 : 4;
  if (names[0].startsWith(whole)) return 3;
  const named = share(names.join(" "));
  if (named === 1) return 2;
  if (share([...names, ...wordsOf(`${topic} ${wording}`)].join(" ")) === 1) return 1;
  // "renban line" says all of one name, and half of many.
  return (named + Number(named > 0 && whole.includes(names[0]))) / 2;
}

/**
 * Those that match, best first and otherwise in their order. Rules with only some of the words are the last resort.
 * @template {{rule: Rule}} Entry
 * @param {Entry[]} entries
 * @param {string} query
 */
export function searchRules(entries, query) {
  const asked = wordsOf(query);
  if (asked.length === 0) return entries;
  const scored = entries.map((entry) => ({ entry, score: fit(entry.rule, asked) })).sort((a, b) => b.score - a.score);
  const hasWhole = scored.some(({ score }) => score >= 1);
  return scored.filter(({ score }) => (hasWhole ? score >= 1 : score > 0)).map(({ entry }) => entry);
}
