import { notice } from "./controls.js";
import { h } from "./dom.js";

/** @type {(kind: "good" | "warn", title: string, about: string, items: string[]) => HTMLElement} */
export const listNotice = (kind, title, about, items) =>
  notice(kind, h("p", null, h("strong", null, `${title}. `), about), h("ul", null, items.map((item) => h("li", null, item))));
