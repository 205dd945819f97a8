// The frame round every screen.

import { notice, spinner } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { messageOf, withCode } from "../ui/text.js";
import { themeButton } from "./theme.js";

/** @import { Backend } from "../api/backend.js" */

/**
 * Fills the page with the top bar and an empty screen.
 * @param {Backend} backend
 * @param {string | null} home where the logo leads
 */
export async function mountShell(backend, home) {
  const name = [icon("logo"), h("span", null, "Ninefold")];
  const brand = home
    ? h("a", { class: "brand", href: home, "aria-label": "Ninefold: start page" }, name)
    : h("span", { class: "brand" }, name);
  let header = h("div", { class: "topbar-slot" });
  let root = h("main");
  const offline = h("div", { class: "offline", role: "alert" });
  backend.connection.onChange((online) => fill(offline, !online && offlineNotice()));
  addEventListener("beforeunload", (event) => backend.store.outbox.isAtRisk && event.preventDefault());
  fill(document.body, h("header", { class: "topbar" }, brand, header, await themeButton(backend)), offline, root);

  return {
    /** New elements for a new screen, so that late work by the last one cannot show. */
    clear() {
      header.replaceWith((header = h("div", { class: "topbar-slot" })));
      root.replaceWith((root = h("main", { class: "screen", tabindex: -1 })));
      return { header, root };
    },
  };
}

/** @param {string} text */
export function setTitle(text) {
  document.title = text ? `${text} · Ninefold` : "Ninefold";
}

/** @param {string} label */
export function waitingScreen(label) {
  return h("div", { class: "screen-message stack belated" }, spinner(label));
}

/**
 * @param {unknown} error
 * @param {Node[]} actions
 */
export function failureScreen(error, ...actions) {
  return h(
    "div",
    { class: "screen-message stack", role: "alert" },
    icon("logo"),
    h("h1", null, "This cannot be opened"),
    h("p", { class: "muted" }, withCode(messageOf(error))),
    h("div", { class: "row" }, actions),
  );
}

function offlineNotice() {
  return notice(
    "warn",
    h("strong", null, "The connection to Ninefold is lost. "),
    "You can carry on: this browser keeps your work until ",
    h("code", null, `ninefold studio --port ${location.port}`),
    " runs again.",
  );
}
