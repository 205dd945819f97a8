// Making a puzzle from a template.
import { ApiError, isAbort } from "../api/errors.js";
import { latest } from "../api/latest.js";
import { dropDown } from "../ui/choice.js";
import { button, field, notice, spinner } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { failureNotice } from "../ui/notices.js";
import { formatTime, sentence, withCode } from "../ui/text.js";
import { graded } from "./levels.js";
import { thumbnail } from "./thumbnail.js";
import { enter, enterNew, waysIn } from "./ways-in.js";

/** @import { Fix, Operations, Symmetry } from "../api/protocol.js" */
/** @import { Context } from "../app/context.js" */

/** @typedef {{title: string, source: string, file?: string, levels?: string[], mend?: (fix: Fix) => void}} Template */

/** @type {[string, string][]} */
const SYMMETRIES = [
  ["", "None"],
  ["half-turn", "Half turn"],
  ["quarter-turn", "Quarter turn"],
  ["left-right", "Left and right"],
  ["top-bottom", "Top and bottom"],
  ["diagonal", "Diagonal"],
];

/**
 * @param {Context} context
 * @param {Template[]} templates
 * @param {(source: string) => void} [use] Takes the new puzzle into the editor that is open.
 */
export function openGenerate(context, templates, use) {
  const { levels } = context.about;
  const runs = latest();
  const template = dropDown(templates.map(({ title }) => [title, title]));
  const level = dropDown([]);
  const symmetry = dropDown(SYMMETRIES);
  const seed = h("input", { type: "number", min: 0, max: 2 ** 32 - 1, step: 1, placeholder: "Random" });
  const outcome = h("div", { class: "outcome" });
  const actions = h("div", { class: "row" });
  const chosen = () => templates[template.selectedIndex];

  /** A template of the gallery knows which levels it reaches. */
  function offerLevels() {
    const names = chosen().levels ?? levels.map(({ name }) => name);
    const option = (/** @type {string} */ value) => h("option", { value, selected: value === level.value }, value || "Any without chains");
    fill(level, ["", ...names].map(option));
  }
  template.addEventListener("change", offerLevels);
  offerLevels();

  /** @param {HTMLElement[]} buttons The last takes the focus if one of the old ones had it. */
  function offer(...buttons) {
    const hadFocus = actions.contains(document.activeElement);
    fill(actions, buttons);
    if (hadFocus) buttons.at(-1)?.focus();
  }

  /** @param {HTMLElement} [message] */
  function rest(message) {
    runs.abort();
    const about =
      "Every puzzle is proved to have one solution. It is built clue by clue along a path that a person can follow.";
    fill(outcome, message ?? h("p", { class: "muted" }, about));
    offer(
      ...(use ? [] : [button("Edit the template", () => enter(context, "set", chosen()), { kind: "quiet" })]),
      button("Generate", run, { icon: "dice", kind: "primary" }),
    );
  }

  async function run() {
    if (!seed.reportValidity()) return;
    const signal = runs.next();
    const { source, file, mend } = chosen();
    const range = levels.find(({ name }) => name === level.value);
    /** @type {Omit<Operations["generate"]["fields"], "source">} */
    const recipe = {
      seed: seed.value === "" ? Math.floor(Math.random() * 1e6) : Number(seed.value),
      difficulty: range && [range.from, range.to],
      symmetry: /** @type {Symmetry | undefined} */ (symmetry.value || undefined),
    };
    const [stage, clock, started] = [spinner("Starting…"), h("small", { class: "muted" }), Date.now()];
    const ticking = setInterval(() => fill(clock, formatTime((Date.now() - started) / 1000)), 1000);
    fill(outcome, stage, clock);
    offer(button("Stop", () => rest(notice("info", "Stopped."))));
    try {
      const onEvent = (/** @type {{text: string}} */ { text }) => fill(stage, sentence(text).replace(/\.$/, "…"));
      const made = await context.backend.request("generate", { source, file, ...recipe }, { signal, onEvent });
      if (made.source === null) rest(notice("warn", h("strong", null, "No puzzle was found. "), withCode(sentence(made.reason ?? ""))));
      else {
        show({ source: made.source, file }, [made.difficulty !== null && graded(made.difficulty, levels), `Seed ${recipe.seed}`]);
        outcome.append(...made.shortfalls.map((shortfall) => notice("warn", withCode(sentence(shortfall)))));
      }
    } catch (error) {
      const fixes = mend && error instanceof ApiError ? (error.diagnostics[0]?.fixes ?? []) : [];
      const buttons = fixes.map((fix) => button(fix.label, () => [mend?.(fix), dialog.close()]));
      if (!isAbort(error)) rest(h("div", { class: "stack" }, failureNotice(error), buttons));
    } finally {
      clearInterval(ticking);
    }
  }

  /** @type {(puzzle: {source: string, file?: string}, facts: (string | false)[]) => void} */
  function show(puzzle, facts) {
    const caption = h("p", { role: "status" }, ["One solution", ...facts].filter(Boolean).join(" · "));
    fill(outcome, thumbnail(context.backend, puzzle), caption);
    const again = () => {
      seed.value = "";
      run();
    };
    const take = () => {
      use?.(puzzle.source);
      dialog.close();
    };
    const inSet = [
      button("New draft", () => enterNew(context, "set", { source: puzzle.source })),
      button("Use it here", take, { kind: "primary", title: "Replaces the source. Undo brings it back." }),
    ];
    offer(button("Another", again, { icon: "dice" }), ...(use ? inSet : waysIn(context, puzzle)));
  }

  const form = h(
    "div",
    { class: "stack", oninput: () => rest() },
    field("Template", template),
    field("Difficulty", level),
    h("div", { class: "field-pairs" }, field("Symmetry", symmetry), field("Seed", seed)),
  );
  rest();
  const body = h("div", { class: "showcase generate" }, form, outcome);
  const dialog = openDialog({ title: "Generate a puzzle", size: "wide", body, actions: [actions], onClose: runs.abort });
}
