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
  return /^(r\d+c\d+|\w+\[)/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export function sentence(text) {
  return capitalised(/[.!?:]$/.test(text) ? text : `${text}.`);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
