// Play's keyboard.

import { keyDirection } from "../board/selection.js";
import { announce } from "../ui/toast.js";
import { asKeyed, characterOf } from "./typing.js";

/** @import { Game } from "./game.js" */
/** @import { PlayerInput } from "./input.js" */

/**
 * Hears keys anywhere on the page, unless they are meant for a field or for another dialog.
 * @param {HTMLElement} root
 * @param {Game} game
 * @param {PlayerInput} input
 * @param {Record<string, () => unknown>} commands by key, in lower case
 */
export function listenToKeys(root, game, input, commands) {
  const { board } = game;

  /**
   * Says whether the key was Play's.
   * @param {KeyboardEvent} event
   */
  function handle(event) {
    const key = event.key.toLowerCase();
    const isCommand = event.ctrlKey || event.metaKey;
    const character = characterOf(event);
    const direction = keyDirection(event);
    const lettered = input.tools.find(({ letter }) => letter?.toLowerCase() === key);
    const isUndoing = isCommand && (key === "z" || key === "y");
    // Windows hides Shift from the number pad, and sends an arrow's name instead.
    const shiftKey = event.shiftKey || (event.code.startsWith("Numpad") && event.key !== character);
    const tool = input.toolWith({ shiftKey, ctrlKey: event.ctrlKey, metaKey: event.metaKey });
    // Ctrl+0 and Ctrl+- are the browser's zoom, unless there is a 0 to type.
    const typed = character && !isUndoing && !(character === "-" && isCommand) && asKeyed(tool.keys, character);

    if (typed) {
      input.type(tool, typed);
      sayCursor();
    } else if (key === "delete" || key === "backspace") {
      input.erase(input.toolWith(event));
      sayCursor();
    } else if (isUndoing) game.travel(key === "z" && !event.shiftKey ? -1 : 1);
    else if (direction && (event.shiftKey || isCommand) && input.draw(direction, isCommand)) board.element.focus();
    else if (key === "j" && !isCommand && input.join()) board.element.focus();
    else if (board.handleKey(event)) board.element.focus();
    else if (key === " " || (lettered && !isCommand)) {
      if (lettered) input.choose(lettered);
      else input.cycle(event.shiftKey || isCommand ? -1 : 1);
      announce(`${input.tool.label} tool`);
    } else if (!isCommand && Object.hasOwn(commands, key)) commands[key]();
    else return false;
    return true;
  }

  function sayCursor() {
    const current = document.getElementById(board.element.getAttribute("aria-activedescendant") ?? "");
    announce(current?.getAttribute("aria-label") ?? "");
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!game.isLocked && isForPlay(root, event) && handle(event)) event.preventDefault();
  }

  document.addEventListener("keydown", onKey, { signal: game.signal });
}

/** @param {HTMLElement} root @param {KeyboardEvent} event */
export function isForPlay(root, event) {
  const { target, key } = event;
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  if (event.defaultPrevented || event.altKey || !(target instanceof HTMLElement) || (dialog && !dialog.contains(root)))
    return false;
  if (target.isContentEditable || target.matches("input:not([type=checkbox]), textarea, select")) return false;
  if (key === " " || key === "Enter") return !target.matches("button, a, input, summary");
  return !(key.startsWith("Arrow") && target.matches("[role=tabpanel]"));
}
