// The panel beneath the source: repairs, the values of a “?”, unread rules, and the audit or the difficulty once asked for.
import { isAbort } from "../api/errors.js";
import { latest } from "../api/latest.js";
import { graded } from "../start/levels.js";
import { button, notice, spinner } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { failureNotice, listNotice } from "../ui/notices.js";
import { plural } from "../ui/text.js";
import { auditOf, choicesOf } from "./advice.js";
import { isSound } from "./analysis.js";

/** @import { Audit, Explained, Level } from "../api/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Finding, Panel } from "./advice.js" */
/** @import { Knowledge } from "./analysis.js" */
/** @import { SetState } from "./set.js" */

/** @typedef {"Audit" | "Difficulty"} Report */

/** @type {(explanation: Explained, levels: Level[], list: Panel["list"]) => Child} */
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
  const [asked, unasked, unread] = ["stack", "stack unasked", ""].map((className) => h("section", { class: className }));
  const result = h("div", { class: "stack", "aria-live": "polite" });
  /** @type {Report | null} */
  let report = null;
  /** What the unasked parts were last built from. @type {{puzzle?: unknown, advice?: unknown, busy?: boolean}} */
  let shown = {};
  /** @type {Panel} */
  const panel = { list, mend: state.editor.mend };

  /** @type {Panel["list"]} */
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
        h("button", props, h("span", null, finding.label), finding.note && h("small", { class: "muted" }, finding.note)),
        finding.below,
      );
    };
    return h("ul", { class: "finding-list" }, findings.map(row));
  }

  /** Runs the open report on the source as it is now. */
  async function refresh() {
    const signal = requests.next();
    const { inspection } = state.known();
    if (!report) return;
    asked.dataset.isLive = String(!inspection || isSound(inspection));
    if (inspection && !isSound(inspection))
      return void fill(result, h("p", { class: "muted" }, "This needs a puzzle with no errors and no “?”."));
    fill(result, spinner(report === "Audit" ? "Trying each clue…" : "Solving it as a person would…"));
    if (!inspection) return;
    try {
      const { backend, about } = state.context;
      const onEvent = (/** @type {{known: Audit}} */ { known }) => signal.aborted || fill(result, auditOf(known, panel, true));
      const body =
        report === "Audit"
          ? auditOf(await backend.request("audit", state.puzzle(), { signal, onEvent }), panel, false)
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
  function show({ inspection, audit, choices, busy }) {
    const puzzle = inspection?.puzzle;
    // Until the next inspection the unread rules stay, so that the source does not jump at each key.
    if (puzzle && puzzle !== shown.puzzle) {
      const remedy = "Write each as a rule, then delete its “# unread” line.";
      fill(unread, puzzle.unread.length > 0 && listNotice("warn", "Unread rules", remedy, puzzle.unread));
    }
    const advice = audit ?? choices;
    if (advice !== shown.advice || busy !== shown.busy)
      fill(unasked, audit && auditOf(audit, panel, busy), choices && choicesOf(choices, panel, busy));
    shown = { puzzle, advice, busy };
  }

  return { element: h("div", { class: "findings" }, asked, unasked, unread), open, refresh, show, stop: requests.abort };
}
