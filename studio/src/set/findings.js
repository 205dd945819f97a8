// The panel beneath the source: clues that clash, unread rules, and the audit or the difficulty once asked for.
import { isAbort } from "../api/errors.js";
import { latest } from "../api/latest.js";
import { graded } from "../start/levels.js";
import { button, notice, spinner } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { failureNotice, listNotice } from "../ui/notices.js";
import { plural } from "../ui/text.js";
import { isSound } from "./analysis.js";
import { clashOf, conflictOf } from "./clash.js";

/** @import { Audited, Cell, Clue, Explained, Level } from "../api/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Knowledge } from "./analysis.js" */
/** @import { SetState } from "./set.js" */

/** @typedef {{label: string, note?: string | null, cells: Cell[], clue?: number | null}} Finding */
/** @typedef {(findings: Finding[]) => HTMLElement} Lister */
/** @typedef {"Audit" | "Difficulty"} Report */

/** @type {(audit: Audited, clues: Clue[], list: Lister) => Child} */
function auditOf({ verdict, complete, conflict, redundant, additions }, clues, list) {
  const say = (/** @type {string} */ text) => h("p", null, text, !complete && " The audit did not run to its end.");
  if (verdict === "none") return [say("These cannot all hold."), list(conflictOf(clues, conflict))];
  if (verdict === "multiple") {
    const left = (/** @type {number | null} */ count) => `Leaves ${count === null ? "many solutions" : plural(count, "solution")}`;
    return [
      say("One more clue would help. The best come first."),
      list(additions.map((clue) => ({ ...clue, note: left(clue.solutions) }))),
    ];
  }
  if (verdict === "unknown") return h("p", null, "The search ended before it could tell.");
  if (redundant.length === 0) return say(complete ? "Every clue is needed." : "No spare clue was found.");
  return [say("The puzzle can do without any one of these, though perhaps not without two."), list(redundant)];
}

/** @type {(explanation: Explained, levels: Level[], list: Lister) => Child} */
function difficultyOf({ steps, difficulty, ending }, levels, list) {
  const caveat = {
    ambiguous: "The puzzle has several solutions, so this is only as far as a solver can get.",
    contradiction: "The puzzle has no solution, so this is the way to a contradiction.",
    stopped: "The solve was stopped early, so it may be harder.",
    solved: null,
    hint: null,
    stuck: null,
  }[ending];
  const keys = steps.filter(({ role }) => role === "break-in" || role === "key");
  return [
    caveat && notice("warn", caveat),
    h(
      "p",
      { class: "grade" },
      h("strong", null, graded(difficulty, levels)),
      h("progress", { max: 10, value: difficulty, "aria-label": "Difficulty" }),
    ),
    h("p", { class: "muted" }, `${plural(steps.length, "step")}. The key ones, from the break-in:`),
    list(keys.map(({ grade, technique, text, cells }) => ({ label: `${grade.toFixed(1)} ${technique}`, note: text, cells }))),
  ];
}

/**
 * @param {SetState} state
 * @param {(finding: Finding | null, chosen: boolean) => void} point Shows where a finding lies.
 */
export function createFindings(state, point) {
  const requests = latest();
  const [asked, clash, unread] = ["stack", "stack clash", ""].map((className) => h("section", { class: className }));
  const result = h("div", { class: "stack", "aria-live": "polite" });
  /** @type {Report | null} */
  let report = null;
  /** What the unasked parts were last built from. @type {{puzzle?: unknown, details?: unknown}} */
  let shown = {};

  /** @type {Lister} */
  function list(findings) {
    const row = (/** @type {Finding} */ finding) => {
      const [show, hide] = [() => point(finding, false), () => point(null, false)];
      const props = {
        type: "button",
        onclick: () => point(finding, true),
        onmouseenter: show,
        onfocus: show,
        onmouseleave: hide,
        onblur: hide,
      };
      return h(
        "li",
        null,
        h("button", props, h("code", null, finding.label), finding.note && h("small", { class: "muted" }, finding.note)),
      );
    };
    return h("ul", { class: "finding-list" }, findings.map(row));
  }

  /** Runs the open report on the source as it is now. */
  async function refresh() {
    const signal = requests.next();
    const { inspection } = state.known();
    if (!report) return;
    if (inspection && !isSound(inspection))
      return void fill(result, h("p", { class: "muted" }, "This needs a puzzle with no errors and no “?”."));
    fill(result, spinner(report === "Audit" ? "Trying each clue…" : "Solving it as a person would…"));
    if (!inspection) return;
    try {
      const { backend, about } = state.context;
      const body =
        report === "Audit"
          ? auditOf(await backend.request("audit", state.puzzle(), { signal }), inspection.puzzle?.clues ?? [], list)
          : difficultyOf(await backend.request("explain", state.puzzle(), { signal }), about.levels, list);
      signal.throwIfAborted();
      fill(result, !!inspection.puzzle?.unread.length && notice("warn", "This leaves out the unread rules."), body);
    } catch (error) {
      if (!isAbort(error)) fill(result, failureNotice(error));
    }
  }

  /** @param {Report | null} chosen */
  function open(chosen) {
    report = chosen;
    const close = button(`Close the ${chosen?.toLowerCase()}`, () => open(null), { icon: "cross", iconOnly: true, kind: "quiet" });
    asked.ariaLabel = chosen;
    fill(asked, chosen && [h("header", null, h("h3", null, chosen), close), result]);
    // On a phone the panel is below the grid, and grows when its result comes.
    const reveal = () => chosen && report === chosen && asked.scrollIntoView({ block: "nearest" });
    refresh().then(reveal);
    reveal();
  }

  /** @param {Knowledge} known */
  function show({ inspection, details }) {
    const puzzle = inspection?.puzzle;
    // Until the next inspection the unread rules stay, so that the source does not jump at each key.
    if (puzzle && puzzle !== shown.puzzle) {
      const advice = "Write each as a rule, then delete its “# unread” line.";
      fill(unread, puzzle.unread.length > 0 && listNotice("warn", "Unread rules", advice, puzzle.unread));
    }
    if (details !== shown.details) {
      const findings = clashOf(puzzle?.clues ?? [], details?.clash ?? []);
      fill(clash, findings.length > 0 && [h("h3", null, "Clues that clash"), list(findings)]);
    }
    shown = { puzzle, details };
  }

  return { element: h("div", { class: "findings" }, asked, clash, unread), open, refresh, show, stop: requests.abort };
}
