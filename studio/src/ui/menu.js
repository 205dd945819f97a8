import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Look } from "./controls.js" */
/** @import { IconName } from "./icons.js" */

/** @typedef {{label: string, icon?: IconName, run: () => unknown, disabled?: boolean}} MenuItem */

/**
 * A button that opens a menu. A null among the items is a dividing line.
 * @param {string} label
 * @param {() => (MenuItem | null)[]} items
 * @param {Look} [look]
 */
export function menuButton(label, items, look = {}) {
  const menu = h("div", { class: "menu", role: "menu", popover: "auto", "aria-label": label, onkeydown: moveFocus });
  const opener = button(label, () => fill(menu, items().map(entry)), look);
  opener.setAttribute("aria-haspopup", "menu");
  opener.popoverTargetElement = menu;
  menu.addEventListener("beforetoggle", () => {
    const { left, right, bottom } = opener.getBoundingClientRect();
    const onLeft = left < innerWidth / 2;
    menu.style.inset = `${bottom + 4}px ${onLeft ? "auto" : `${innerWidth - right}px`} auto ${onLeft ? `${left}px` : "auto"}`;
  });
  menu.addEventListener("toggle", () => choices()[0]?.focus());

  /** @param {MenuItem | null} item */
  function entry(item) {
    if (!item) return h("hr");
    const onclick = () => {
      menu.hidePopover();
      item.run();
    };
    const props = { type: "button", role: "menuitem", disabled: item.disabled, onclick };
    return h("button", props, item.icon && icon(item.icon), item.label);
  }

  function choices() {
    return [...menu.querySelectorAll("button")].filter((choice) => !choice.disabled);
  }

  /** @param {KeyboardEvent} event */
  function moveFocus(event) {
    event.stopPropagation();
    if (event.key === "Tab") menu.hidePopover();
    const all = choices();
    const at = all.findIndex((choice) => choice === document.activeElement);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    all.at(to % all.length)?.focus();
  }

  return h("span", { class: "menu-holder" }, opener, menu);
}
