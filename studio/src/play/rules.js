import { notice } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { paragraphs } from "../ui/text.js";

/** @import { Description } from "../api/protocol.js" */

/**
 * The title, the rules text, and what Ninefold could not read of it.
 * @param {Description} puzzle
 */
export function rulesPanel({ title, author, rules, unread, stored_solution: hasSolution, wrap }) {
  const edges = [wrap.horizontal && "column", wrap.vertical && "row"].filter(Boolean).join(" or ");
  return h(
    "div",
    { class: "rules stack" },
    h("header", null, h("h1", null, title ?? "Untitled puzzle"), author && h("p", { class: "muted" }, `by ${author}`)),
    h(
      "div",
      { class: "prose" },
      rules.trim() ? paragraphs(rules) : h("p", { class: "muted" }, "This puzzle has no rules text."),
    ),
    edges &&
      h("p", { class: "muted" }, `The faint cells beside the grid repeat its far ${edges}. You can draw into them.`),
    unread.length > 0 && unreadNotice(unread, hasSolution),
  );
}

/** @param {string[]} unread @param {boolean} hasSolution */
function unreadNotice(unread, hasSolution) {
  const finish = hasSolution
    ? "Your answer is compared with the setter's solution."
    : "There is no stored solution, so your answer cannot be fully checked.";
  return notice(
    "warn",
    h(
      "p",
      null,
      `Ninefold cannot read all of this puzzle's rules. Live checking and hints use only those that it can. ${finish}`,
    ),
    h(
      "details",
      null,
      h("summary", null, "What is unread"),
      h(
        "ul",
        null,
        unread.map((rule) => h("li", null, rule)),
      ),
    ),
  );
}
