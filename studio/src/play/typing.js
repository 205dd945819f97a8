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
 * The digit or minus sign on a key, whatever Shift makes of it.
 * @param {Pick<KeyboardEvent, "code" | "key" | "getModifierState">} event
 */
export function characterOf(event) {
  const [, place, digit] = /^(Digit|Numpad)(\d)$/.exec(event.code) ?? [];
  if (place === "Digit" || (place && event.getModifierState("NumLock"))) return digit;
  return /^[\d-]$/.test(event.key) ? event.key : null;
}
