// Every rule that the puzzle can use, to search and choose from.
import { thumbnail } from "../start/thumbnail.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { titled } from "./placing/prompt.js";
import { searchRules } from "./search.js";

/** @import { Rule } from "../api/protocol.js" */
/** @import { SetState } from "./set.js" */

/**
 * @param {SetState} state
 * @param {{choose: (rule: Rule) => void, invent: () => void}} actions
 */
export function openPalette(state, { choose, invent }) {
  /** What to do once the dialog has given the focus back. @type {(() => void) | undefined} */
  let then;
  const leave = (/** @type {() => void} */ action) => {
    then = action;
    dialog.close();
  };
  const inUse = new Set(state.known().inspection?.puzzle?.clues.map(({ rule }) => rule));
  const { rules, common } = state.vocabulary();
  const entries = rules.map((rule) => {
    const example = rule.example ? { source: rule.example } : inUse.has(rule.name) ? state.puzzle() : null;
    const card = h(
      "button",
      {
        type: "button",
        class: "rule-card",
        "aria-label": titled(rule.name),
        title: rule.wording,
        onclick: () => leave(() => choose(rule)),
      },
      example ? thumbnail(state.context.backend, example) : h("span", { class: "thumbnail" }, icon("edit")),
      h("span", { class: "caption" }, h("strong", null, titled(rule.name)), h("small", { class: "muted" }, rule.wording || rule.signature)),
    );
    const place = common.indexOf(rule.name);
    if (rule.own) return { rule, card, topic: "Your rules", rank: -1 };
    return place >= 0 ? { rule, card, topic: "Everyday", rank: place } : { rule, card, topic: rule.topic, rank: common.length };
  });
  entries.sort((a, b) => a.rank - b.rank || a.topic.localeCompare(b.topic));

  const results = h("div", { class: "rule-groups" });
  const search = h("input", {
    type: "search",
    placeholder: `Search ${entries.length} rules`,
    "aria-label": "Search the rules",
    oninput: filter,
  });

  function filter() {
    const query = search.value.trim();
    const found = searchRules(entries, query);
    const topicOf = (/** @type {{topic: string}} */ { topic }) => (query ? "Matches" : topic);
    const groups = [...new Set(found.map(topicOf))].map((topic) => [
      h("h3", null, titled(topic)),
      h(
        "div",
        { class: "rule-cards" },
        found.filter((entry) => topicOf(entry) === topic).map(({ card }) => card),
      ),
    ]);
    fill(results, groups, found.length === 0 && h("p", { class: "muted" }, "No rule matches. You can write it yourself with “New rule”."));
    results.scrollTop = 0;
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const stops = [search, ...results.querySelectorAll("button")];
    const at = stops.findIndex((stop) => stop === event.target);
    if (event.key === "Enter" && at === 0) stops[1]?.click();
    else if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else return;
    event.preventDefault();
  }

  filter();
  const top = h(
    "div",
    { class: "link-line" },
    search,
    button("New rule", () => leave(invent), { icon: "plus" }),
  );
  const dialog = openDialog({
    title: "Choose a rule",
    size: "wide",
    body: h("div", { class: "palette", onkeydown }, top, results),
    onClose: () => then?.(),
  });
}
