import { freshId, h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { IconName } from "./icons.js" */

/**
 * Tabs, with the first one chosen. `onSelect` hears of every later choice.
 * @param {string} label
 * @param {{id: string, label: string, icon?: IconName, panel: Node}[]} pages
 * @param {(id: string) => unknown} [onSelect]
 */
export function tabs(label, pages, onSelect) {
  const parts = pages.map((page) => {
    const [tabId, panelId] = [freshId(), freshId()];
    const props = { type: "button", role: "tab", id: tabId, "aria-controls": panelId, onclick: () => select(page.id) };
    return {
      id: page.id,
      tab: h("button", props, page.icon && icon(page.icon), h("span", null, page.label)),
      panel: h("div", { role: "tabpanel", id: panelId, "aria-labelledby": tabId }, page.panel),
    };
  });

  /** @param {string} id */
  function show(id) {
    for (const part of parts) {
      part.tab.setAttribute("aria-selected", String(part.id === id));
      part.tab.tabIndex = part.id === id ? 0 : -1;
      part.panel.hidden = part.id !== id;
    }
  }

  /** @param {string} id */
  function select(id) {
    show(id);
    onSelect?.(id);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const at = parts.findIndex((part) => part.tab === event.target);
    const to = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    const part = to !== undefined && parts.at(to % parts.length);
    if (!part) return;
    event.preventDefault();
    event.stopPropagation();
    part.tab.focus();
    select(part.id);
  }

  show(pages[0].id);
  const list = h(
    "div",
    { role: "tablist", "aria-label": label, onkeydown },
    parts.map((part) => part.tab),
  );
  return {
    element: h(
      "div",
      { class: "tabs" },
      list,
      parts.map((part) => part.panel),
    ),
    select,
  };
}
