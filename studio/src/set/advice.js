// An audit and the values of a “?”, as lists whose entries can be pointed at and applied.
import { button, spinner } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised, plural, sentence } from "../ui/text.js";
import { conflictOf, likeliestRepairs } from "./clash.js";

/** @import { Audit, Cell, Fix, OpenNumbers, Suggestion, Way } from "../api/protocol.js" */
/** @import { Child } from "../ui/dom.js" */

/** @typedef {{label: string, note?: string | null, cells: Cell[], clue?: number | null, below?: Child}} Finding */
/** @typedef {{list: (findings: Finding[]) => HTMLElement, mend: (fix: Fix) => void}} Panel */

/** For one repair. Its sentence has all the values. */
const MOST_BUTTONS = 8;
/** A longer conflict is folded away. */
const MOST_UNFOLDED = 6;

/** @type {[Way["verdict"], string][]} */
const OUTCOMES = [["unique", "Unique"], ["multiple", "Several solutions"], ["unknown", "At least one solution"]];

/**
 * A button for each way that can be written into the source.
 * @type {(panel: Panel, ways: Way[], bare: string, lead?: string) => HTMLElement | false}
 */
function buttons({ mend }, ways, bare, lead) {
  const apply = (/** @type {Way} */ { value, verdict, changes }) => {
    const label = value ? `Use ${value}` : bare;
    const element = button(value || bare, () => mend({ label, changes }), { kind: verdict === "unique" ? "primary" : undefined });
    return Object.assign(element, { ariaLabel: label });
  };
  const written = ways.filter(({ changes }) => changes.length > 0);
  return written.length > 0 && h("div", { class: "chips ways" }, lead && h("small", { class: "muted" }, lead), written.map(apply));
}

/** @type {(summary: string, content: Child) => HTMLElement} */
const folded = (summary, content) => h("details", null, h("summary", null, summary), content);

/** @type {(audit: Audit, panel: Panel, isBusy: boolean) => Child} */
function breakageOf(audit, panel, isBusy) {
  const { repairs, undecided, way, steps, complete } = audit;
  /** @type {(repair: Suggestion) => Finding} */
  const entry = ({ text, cells, clue, ways }) => ({ label: sentence(text), cells, clue, below: buttons(panel, ways.slice(0, MOST_BUTTONS), "Remove it") });
  const [best, conflict] = [likeliestRepairs(audit), conflictOf(audit)];
  const others = repairs.slice(best.length);
  const remark = (/** @type {string} */ text) => h("p", { class: "muted" }, text);
  return [
    h("h3", null, "What mends it"),
    best.length > 0 && panel.list(best.map(entry)),
    others.length > 0 && folded(`${plural(others.length, "more change")}, not proved to make it unique`, panel.list(others.map(entry))),
    complete && repairs.length === 0 && remark("No change to one clue was found that mends it."),
    complete && undecided > 0 && remark(`The search ended before it had judged every change to ${plural(undecided, "clue")}.`),
    way.length > 0 && [
      h("h3", null, "The way to the contradiction"),
      way.length < steps && remark(`It has ${steps} steps. In short:`),
      panel.list(way.map(({ number, text, cells }) => ({ label: `${number}. ${text.split("\n")[0]}`, note: text.split("\n").slice(1).join(" "), cells }))),
    ],
    conflict.length > MOST_UNFOLDED
      ? folded(`${conflict.length} clues and rules that clash`, panel.list(conflict))
      : conflict.length > 0 && [h("h3", null, "Clues that clash"), panel.list(conflict)],
    !complete && (isBusy ? spinner("Looking further…") : remark("It was stopped, so this is only what was found so far.")),
  ];
}

/** @type {(audit: Audit, panel: Panel, isBusy: boolean) => Child} */
export function auditOf(audit, panel, isBusy) {
  const { verdict, complete, redundant, additions } = audit;
  const say = (/** @type {string} */ text) => h("p", null, text, !complete && " The audit did not run to its end.");
  if (verdict === "none") return breakageOf(audit, panel, isBusy);
  if (verdict === "multiple") {
    /** @type {(addition: Suggestion) => Finding} */
    const entry = ({ text, cells, ways }) => {
      const [{ solutions }] = ways;
      const note = solutions === 1 ? "Makes it unique" : `Leaves ${solutions === null ? "many solutions" : plural(solutions, "solution")}`;
      return { label: text, note, cells, below: buttons(panel, ways, "Add it") };
    };
    return [say("One more clue would help. The best come first."), panel.list(additions.map(entry))];
  }
  if (verdict === "unknown") return h("p", null, "The search ended before it could tell.");
  if (redundant.length === 0) return say(complete ? "Every clue is needed." : "No spare clue was found.");
  const spare = redundant.map(({ name, label, cells, clue }) => ({ label: capitalised(name ?? label), cells, clue }));
  return [say("The puzzle can do without any one of these, though perhaps not without two."), panel.list(spare)];
}

/** @type {(choices: OpenNumbers, panel: Panel, isBusy: boolean) => Child} */
export function choicesOf({ numbers, complete }, panel, isBusy) {
  const entries = numbers.map(({ text, cells, ways, tried, open }) => ({
    label: capitalised(text),
    note: open ? `Not decided: ${open}.` : `Out of ${tried}, ${ways.length > 0 ? "only these leave" : "none leaves"} a solution.`,
    cells,
    below: OUTCOMES.map(([outcome, words]) => buttons(panel, ways.filter(({ verdict }) => verdict === outcome), "", words)),
  }));
  return [
    h("h3", null, "What “?” can be"),
    numbers.length > 1 && h("p", { class: "muted" }, "While one is tried, the others may be anything."),
    panel.list(entries),
    !complete && isBusy && spinner("Trying each value…"),
  ];
}
