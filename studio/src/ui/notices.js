// Notices that several screens have.
import { notice } from "./controls.js";
import { h } from "./dom.js";
import { messageOf, sentence, withCode } from "./text.js";

/** @type {(kind: "good" | "warn", title: string, about: string, items: string[]) => HTMLElement} */
export const listNotice = (kind, title, about, items) =>
  notice(kind, h("p", null, h("strong", null, `${title}. `), about), h("ul", null, items.map((item) => h("li", null, withCode(item)))));

/**
 * A line across the screen, with what can be done about it.
 * @type {(text: string, ...buttons: (HTMLElement | false | undefined)[]) => HTMLElement}
 */
export const banner = (text, ...buttons) =>
  h("div", { class: "banner" }, notice("warn", h("div", { class: "row" }, h("span", null, text), buttons)));

/** @type {(error: unknown, title?: string) => HTMLElement} */
export const failureNotice = (error, title) =>
  notice("bad", !!title && h("strong", null, `${title}. `), withCode(sentence(messageOf(error))));
