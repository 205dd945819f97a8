// Reads keystrokes as numbers. Where digits go above 9, a 1 and then a 2 in quick succession are 12.

/** How soon the second key of a number must follow. */
const patienceMs = 900;

export class Typing {
  #text = "";
  #at = 0;

  /**
   * What has been typed, if it is one of the choices, and whether it takes the place of what was typed just before.
   * @param {string} character
   * @param {string[]} choices
   * @param {number} now in milliseconds
   */
  press(character, choices, now) {
    const longer = this.#text + character;
    const continues =
      this.#text !== "" && now - this.#at < patienceMs && choices.some((choice) => choice.startsWith(longer));
    this.#text = continues ? longer : character;
    this.#at = now;
    return { typed: choices.includes(this.#text) ? this.#text : null, continues };
  }

  reset() {
    this.#text = "";
  }
}

/**
 * A wide number after one more keystroke. A figure that would take it beyond the range starts another.
 * @type {(typed: string, character: string, range: [number, number]) => string}
 */
export function withFigure(typed, character, [lowest, highest]) {
  const longer = Number(typed + character);
  return longer <= Math.max(highest, 0) && longer >= Math.min(lowest, 0) ? typed + character : character;
}

/**
 * The digit or minus sign on a key, whatever Shift makes of it, or else any other single character.
 * @param {Pick<KeyboardEvent, "code" | "key" | "getModifierState">} event
 */
export function characterOf(event) {
  const [, place, digit] = /^(Digit|Numpad)(\d)$/.exec(event.code) ?? [];
  if (place === "Digit" || (place && event.getModifierState("NumLock"))) return digit;
  return event.code === "Period" && event.key === ">" ? "." : [...event.key].length === 1 ? event.key : null;
}

/**
 * The character as some key has it, if one does. A letter may be typed in either case, or as its number.
 * @type {(keys: {typed: string, value: number}[], character: string) => string | undefined}
 */
export function asKeyed(keys, character) {
  if (keys.some(({ typed }) => typed.includes(character))) return character;
  const isLetter = (/** @type {string} */ typed) => /^\p{L}$/u.test(typed);
  return keys.find(({ typed, value }) => isLetter(typed) && [typed.toLowerCase(), String(value)].includes(character.toLowerCase()))?.typed;
}
