import { notice } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { paragraphs } from "../ui/text.js";
import { mayBeMisread } from "./doubt.js";

/** @import { Game } from "./game.js" */

/**
 * The title, the rules text, and how far Ninefold's reading of it can be trusted.
 * @param {Game} game
 */
export function rulesPanel(game) {
  const { title, author, rules, wrap } = game.puzzle;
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
    mayBeMisread(game.puzzle) && readingNotice(game),
  );
}

/** @param {Game} game */
function readingNotice(game) {
  const { unread, stored_solution: hasSolution } = game.puzzle;
  const reading =
    unread.length > 0
      ? "Ninefold cannot read all of this puzzle's rules, and may have misread others. Live checking and hints use only what it has read."
      : "Ninefold worked out this puzzle's rules from its drawing and text, and may have misread them.";
  const finish = hasSolution
    ? "Your answer is compared with the setter's solution."
    : "There is no stored solution, so your answer cannot be checked for certain.";
  const items = unread.map((rule) => h("li", null, rule));
  const list = h("details", null, h("summary", null, "What is unread"), h("ul", null, items));
  const place = h("div");
  // The list counts and places marks that the fog may hide.
  const show = () => fill(place, unread.length > 0 && game.fogged.size === 0 && list);
  game.on("answer", show);
  show();
  return notice(unread.length > 0 ? "warn" : "info", h("p", null, `${reading} ${finish}`), place);
}
