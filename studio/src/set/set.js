// The Set screen. The editor holds the puzzle; everything else follows its text or sends edits to it.
import { readPreference, writePreference } from "../app/preferences.js";
import { segments } from "../ui/choice.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { report, toast } from "../ui/toast.js";
import { createActions } from "./actions.js";
import { createAnalysis, errorsOf } from "./analysis.js";
import { blamed } from "./clash.js";
import { createEditor } from "./editor/editor.js";
import { createFindings } from "./findings.js";
import { createGrid } from "./grid.js";
import { mountHeader } from "./header.js";
import { openNewRule } from "./new-rule.js";
import { createNotes } from "./notes.js";
import { openPalette } from "./palette.js";
import { Placer } from "./placing/placer.js";
import { createSaving } from "./saving.js";
import { createToolbox } from "./toolbox.js";
import { createVerdict } from "./verdict.js";
import { summarise } from "./wording.js";
import { WorkingCopy } from "./working-copy.js";

/** @import { Inspection, Level, Puzzle, Rule, Vocabulary } from "../api/protocol.js" */
/** @import { Context } from "../app/context.js" */
/** @import { Knowledge } from "./analysis.js" */
/** @import { Editor } from "./editor/editor.js" */

/**
 * What the parts of the screen share.
 * @typedef {object} SetState
 * @property {Context} context
 * @property {Editor} editor
 * @property {() => Puzzle} puzzle The source as it is now, for a request.
 * @property {() => Knowledge} known
 * @property {() => Vocabulary} vocabulary
 */

/** Milliseconds after a keystroke in the source. An edit on the grid is analysed at once. */
const TYPING_PAUSE = 120;
/** The last level of steps that needs no chain. */
const USUAL_SKILL = "Hard";

/** @type {(root: HTMLElement, context: Context) => Promise<() => unknown>} */
export async function mount(root, context) {
  const { backend, signal } = context;
  const copy = await WorkingCopy.open(context);
  const notes = await createNotes(context, copy);
  const opened = { source: copy.source, file: copy.file?.id };
  const draw = async (/** @type {Puzzle} */ puzzle) =>
    (await backend.request("inspect", { ...puzzle, picture_only: true }, { signal })).puzzle;
  let vocabulary = await backend.request("rules", opened, { signal });
  const firstPicture = (await draw(opened)) ?? (await draw({ source: "" }));
  if (!firstPicture) throw new Error("Not even an empty grid could be drawn.");
  const { levels } = context.about;
  const skill = await readPreference(backend, "solver-skill", USUAL_SKILL);
  const level = levels.find(({ name }) => name === skill) ?? levels[0];

  const editor = createEditor({ source: copy.source, vocabulary: () => vocabulary, onChange, onCursor: () => placer.follow() });
  const analysis = createAnalysis(backend, { onInspection, onNews }, level.to);
  const puzzle = () => ({ source: editor.source, file: copy.file?.id });
  /** @type {SetState} */
  const state = { context, editor, puzzle, known: () => analysis.known, vocabulary: () => vocabulary };
  const placer = new Placer(state);
  const grid = createGrid(state, placer, firstPicture, { levels, level, choose: chooseSkill });
  const saving = createSaving(state, copy, record);
  const actions = createActions(state);
  /** Shared, since a second one must not cancel the one that a new rule waits for. @type {Promise<void> | undefined} */
  let lookup;
  /** Whether the definitions may have changed since the vocabulary was fetched. */
  let mayDefine = false;

  /** An action that sees what is typed in the clue's form, and the edits on their way from the grid. @param {() => unknown} action */
  const settled = (action) => () => {
    toolbox.enterTyped();
    return placer.settled().then(action).catch(report);
  };
  const hasLooseEnds = () => !toolbox.enterTyped() || placer.isAhead;
  const [undo, redo, save] = [() => placer.takeBack() || editor.undo(), editor.redo, saveWhatIsWhole].map(settled);
  const showHeader = mountHeader(state, copy, { details: settled(actions.details), undo, redo, save });
  const analyse = (pause = 0) => analysis.start(puzzle(), pause);

  const verdict = createVerdict({
    stop: analysis.stop,
    retry: () => analyse(),
    mend: editor.mend,
    showError() {
      showPane("source");
      editor.reveal(errorsOf(analysis.known.inspection)[0], true);
    },
  });
  const findings = createFindings(state, (finding, chosen) => {
    grid.point(finding?.cells ?? []);
    if (!chosen || !finding) return;
    // A single cell is likely a given to add or to drop, which is then one key away.
    grid.selection.set(finding.cells.length === 1 ? finding.cells : []);
    placer.select(analysis.known.inspection?.puzzle?.clues.find(({ index }) => index === finding.clue));
    if (finding.cells.length === 1) grid.focus();
  });

  function saveWhatIsWhole() {
    if (hasLooseEnds()) toast("What is in the clue’s form is not saved, as it is unfinished or cannot be read.", { kind: "warn" });
    return saving.save();
  }

  /** @param {Level} chosen */
  function chooseSkill({ name, to }) {
    writePreference(backend, "solver-skill", name);
    analysis.setSkill(to);
  }

  function record() {
    copy.record(editor.source, grid.puzzle.title);
    showHeader(grid.puzzle.title);
  }

  /** @param {"typed" | "grid" | "other"} how */
  function onChange(how) {
    record();
    analyse(how === "typed" ? TYPING_PAUSE : 0);
    findings.refresh();
    mayDefine ||= how !== "grid";
    if (how === "grid") placer.refresh();
    else placer.follow();
  }

  function lookUp() {
    return (lookup ??= catchUp().finally(() => (lookup = undefined)));
  }

  async function catchUp() {
    while (mayDefine) {
      const asked = puzzle();
      vocabulary = await backend.request("rules", asked, { signal });
      mayDefine = asked.source !== editor.source;
      placer.refresh();
    }
  }

  /** @param {Inspection} inspection */
  function onInspection(inspection) {
    const isRetitled = inspection.puzzle && inspection.puzzle.title !== grid.puzzle.title;
    editor.showDiagnostics(inspection.diagnostics);
    grid.show(inspection.puzzle);
    if (isRetitled && copy.draft) record();
    showHeader(grid.puzzle.title);
    placer.refresh();
    findings.refresh();
    // The old vocabulary will do if this fails, and the verdict reports a lost connection.
    lookUp().catch(() => {});
  }

  function onNews() {
    const { known } = analysis;
    verdict.show(summarise(known, editor.lineAt), known);
    grid.showKnown();
    findings.show(known);
    const clashing = new Set(blamed(known.audit, grid.puzzle.height * grid.puzzle.width).map(({ clue }) => clue));
    editor.mark("clash", known.inspection?.puzzle?.clues.filter(({ index }) => clashing.has(index)) ?? []);
  }

  /** @param {Rule | null} rule */
  function choose(rule) {
    const isGlobal = rule?.parameters.length === 0;
    const present = isGlobal && analysis.known.inspection?.puzzle?.clues.find((clue) => clue.rule === rule.name);
    if (present) placer.select(present);
    else placer.choose(rule);
    if (isGlobal && !present) placer.add();
    if (rule) grid.selection.clear();
    grid.focus();
  }

  const chooseByName = (/** @type {string} */ name) =>
    lookUp().then(() => choose(vocabulary.rules.find((rule) => rule.name === name) ?? null), report);
  const invent = () => openNewRule(state, chooseByName);
  const palette = () => openPalette(state, { choose, invent });
  const toolbox = createToolbox(state, placer, grid, { choose, palette, invent });
  placer.changes.add(() => editor.mark("current", placer.clue ? [placer.clue] : []));

  const panes = segments(
    "Pane",
    [
      ["grid", "Grid"],
      ["source", "Source"],
    ],
    "grid",
    showPane,
  );
  /** On a phone, one of the two is in view. @param {"grid" | "source"} pane */
  function showPane(pane) {
    element.dataset.pane = pane;
    for (const input of panes.querySelectorAll("input")) input.checked = input.value === pane;
  }

  const commands = h(
    "nav",
    { class: "commands", "aria-label": "Commands" },
    button("Audit", () => findings.open("Audit"), { icon: "list", kind: "quiet" }),
    button("Difficulty", () => findings.open("Difficulty"), { icon: "steps", kind: "quiet" }),
    button("Generate", settled(actions.generate), { icon: "dice", kind: "quiet" }),
    button("Test-play", settled(actions.testPlay), { icon: "play", kind: "quiet" }),
    button("Export", settled(actions.export), { icon: "download", kind: "quiet" }),
    button("Share", settled(actions.share), { icon: "share", kind: "quiet" }),
  );
  const element = h(
    "div",
    { class: "set", "data-pane": "grid" },
    notes,
    h("div", { class: "panes" }, panes),
    toolbox.element,
    verdict.element,
    grid.element,
    commands,
    h("div", { class: "set-source" }, editor.element),
    findings.element,
  );
  fill(root, element);

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.defaultPrevented || event.altKey || document.querySelector("dialog[open]")) return;
    const isTyping =
      event.target instanceof HTMLElement && event.target.matches("input:not([type=radio], [type=checkbox]), [contenteditable]");
    const key = (event.ctrlKey || event.metaKey ? "Mod+" : "") + event.key.toLowerCase();
    const outsideText = { "Mod+z": event.shiftKey ? redo : undo, "Mod+y": redo, "/": palette, escape: () => placer.escape() };
    const action = key === "Mod+s" ? save : !isTyping && new Map(Object.entries(outsideText)).get(key);
    if (!action) return;
    event.preventDefault();
    action();
  }
  document.addEventListener("keydown", onKey, { signal });
  addEventListener("focus", saving.catchUp, { signal });
  addEventListener("beforeunload", (event) => hasLooseEnds() && event.preventDefault(), { signal });
  const stopListening = backend.connection.onChange((online) => online && analysis.known.failure && analyse());

  if (context.route.query.has("new")) record();
  else showHeader(firstPicture.title);
  placer.refresh();
  analyse();
  return settled(() => [stopListening, analysis.stop, findings.stop, editor.destroy].forEach((end) => end()));
}
