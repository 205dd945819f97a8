import { h } from "./dom.js";

/**
 * "1 clue", "2 clues".
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun, nouns = `${noun}s`) {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/**
 * "4:07", "1:04:07".
 * @param {number} seconds
 */
export function formatTime(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return hours > 0 ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}

/**
 * "just now", "5 minutes ago", "yesterday".
 * @param {number} time as `Date.now()`
 */
export function ago(time) {
  const minutes = Math.round((Date.now() - time) / 60_000);
  if (minutes < 1) return "just now";
  const words = new Intl.RelativeTimeFormat("en-GB", { numeric: "auto" });
  if (minutes < 60) return words.format(-minutes, "minute");
  return minutes < 24 * 60 ? words.format(-Math.round(minutes / 60), "hour") : words.format(-Math.round(minutes / (24 * 60)), "day");
}

/**
 * A paragraph for each line that is not blank.
 * @param {string} text
 */
export function paragraphs(text) {
  return text.split("\n").flatMap((line) => (line.trim() ? [h("p", null, line)] : []));
}

/**
 * With a capital first letter, unless it starts with a cell's name.
 * @param {string} text
 */
export function capitalised(text) {
  return /^(r[\d.]+c\d|\w+\[)/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export function sentence(text) {
  return capitalised(/[.!?:]$/.test(text) ? text : `${text}.`);
}

/**
 * A diagnostic and its hint, as sentences.
 * @param {{message: string, hint: string | null}} diagnostic
 */
export function explained({ message, hint }) {
  return hint ? `${sentence(message)} ${sentence(hint)}` : sentence(message);
}

/**
 * The same, after the number of its line.
 * @param {{message: string, hint: string | null, from: number}} diagnostic
 * @param {string} source
 */
export function located(diagnostic, source) {
  return `Line ${source.slice(0, diagnostic.from).split("\n").length}: ${explained(diagnostic)}`;
}

/**
 * The program's messages put code between backticks.
 * @param {string} text
 */
export function withCode(text) {
  return text.split(/`([^`\n]+)`/).map((part, place) => (place % 2 === 1 ? h("code", null, part) : part));
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
