// Beside the grid: the rules at hand, the current clue's form, and a keypad.
import { button, toggle } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { createForm } from "./placing/form.js";
import { cluesOn } from "./placing/picking.js";
import { cellTaking } from "./placing/placement.js";
import { promptFor, titled } from "./placing/prompt.js";

/** @import { Rule } from "../api/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { GridPane } from "./grid.js" */
/** @import { Placer } from "./placing/placer.js" */
/** @import { SetState } from "./set.js" */

/** A part that is rebuilt only when what it shows changes, so that it keeps the focus. @param {HTMLElement} element */
function part(element) {
  let shown = "";
  /** @type {(basis: unknown, build: () => Child) => void} */
  const show = (basis, build) => {
    if (shown === JSON.stringify(basis)) return;
    shown = JSON.stringify(basis);
    fill(element, build());
  };
  return { element, show };
}

/**
 * @param {SetState} state
 * @param {Placer} placer
 * @param {GridPane} grid
 * @param {{choose: (rule: Rule | null) => void, palette: () => void, invent: () => void}} actions
 */
export function createToolbox(state, placer, grid, { choose, palette, invent }) {
  /** @type {Set<string>} */
  const recent = new Set();
  const tools = part(h("div", { class: "chips", role: "group", "aria-label": "Tools" }));
  const heading = part(h("div", { class: "clue-heading" }));
  const others = part(h("div", { class: "chips" }));
  const steps = part(h("div", { class: "row steps" }));
  const lines = part(h("div"));
  const keypad = part(h("div", { class: "keypad", role: "group", "aria-label": "Keypad" }));
  const prompt = h("p", { class: "prompt", "aria-live": "polite" });
  const fields = h("div");
  /** @type {ReturnType<typeof createForm> | undefined} */
  let form;

  /** @type {(label: string, run: () => unknown, look?: Parameters<typeof button>[2]) => HTMLElement} */
  const onGrid = (label, run, look) => button(label, () => [run(), grid.focus()], look);

  function showTools() {
    if (placer.tool) recent.add(placer.tool.name);
    const inUse = new Set(grid.puzzle.clues.map(({ rule }) => rule));
    const atHand = state
      .vocabulary()
      .rules.filter(({ name, own, parameters }) => parameters.length > 0 && (own || inUse.has(name) || recent.has(name)));
    tools.show([atHand.map(({ signature }) => signature), placer.tool?.name], () =>
      [null, ...atHand].map((rule) => {
        const chip = button(rule ? titled(rule.name) : "Select", () => choose(rule), rule ? {} : { icon: "pointer" });
        chip.ariaPressed = String(rule?.name === placer.tool?.name);
        return chip;
      }),
    );
    // On a narrow screen the shelf scrolls sideways.
    const held = tools.element.querySelector("[aria-pressed=true]")?.getBoundingClientRect();
    if (held && placer.tool) shelf.scrollLeft += Math.max(0, held.right + 12 - shelf.getBoundingClientRect().right);
  }

  function showClue() {
    const { job, clue, tool } = placer;
    const placement = job?.placement;
    const rule = placement?.rule;
    if (form?.placement !== placement) {
      form = job ? createForm(job.placement, (change) => placer.change(change, job), grid.focus) : undefined;
      fill(fields, form?.element);
    }
    form?.update();
    fields.inert = !!job?.written && job.written.source !== state.editor.source;

    const title = rule ? titled(rule.name) : clue?.label;
    const canDelete = !!job?.sent || (!tool && !!clue);
    heading.show([title, rule?.wording, canDelete], () => [
      title && h("h2", null, title),
      canDelete && onGrid("Delete the clue", () => placer.remove(), { icon: "trash", iconOnly: true, kind: "quiet" }),
      rule?.wording && h("p", { class: "muted wording", title: rule.wording }, rule.wording),
    ]);
    const idle = clue ? "Change this one in the source." : "Click a cell and type its given digit, or click a clue to change it.";
    const words = grid.keys.retyped() ? "Type a new number, or change it in the form." : placement ? promptFor(placement) : idle;
    if (prompt.textContent !== words) prompt.textContent = words;

    const canAdd = !!placement && !job.sent && placement.isBlank && placement.rule.parameters.every(({ default: usual }) => usual !== null);
    const canEnd = !!placement?.armed && !placement.isBlank && (!!job?.sent || ["list", "map"].includes(placement.armed.type.kind));
    const ending = canEnd && (placement.hasMore ? "Next" : "Done");
    steps.show([canAdd, ending, placer.isPending], () => [
      canAdd && onGrid("Add it", () => placer.add(), { kind: "primary" }),
      ending && onGrid(ending, () => placer.next(), { kind: "primary", title: "Enter" }),
      placer.isPending && onGrid("Cancel", () => placer.escape(), { title: "Esc" }),
    ]);

    const armed = placement?.armed && cellTaking(placement.armed.type) ? placement.armed : null;
    const takeLines = (/** @type {boolean} */ isOn) => [placer.change((placement) => placement.takeLines(isOn)), grid.focus()];
    lines.show([armed?.name, placement?.zones.lines], () => armed && toggle("Edges and corners", !!placement?.zones.lines, takeLines));

    const here = grid.keys.isPlacing() ? [] : cluesOn(grid.puzzle, grid.selection.cells).filter(({ index }) => index !== clue?.index);
    others.show(
      here.map(({ label, from }) => [label, from]),
      () => [
        here.length > 0 && h("small", { class: "muted" }, "Also here:"),
        here.slice(0, 8).map((other) => onGrid(titled(other.rule ?? other.label), () => placer.select(other), { title: other.label })),
      ],
    );
  }

  function showKeypad() {
    const digits = grid.keys.digitKeys();
    const placement = placer.job?.placement;
    const retyped = grid.keys.retyped();
    const target = retyped ?? (placement?.isBlank && !placement.marked.length ? null : placement?.typingTarget);
    const type = target?.type.kind === "map" ? target.type.value : target?.type;
    const numberKeys = !type ? [] : [..."1234567890", ...(type.kind === "list" ? [","] : []), ".", "-"];
    const takesNumber = grid.keys.isPlacing() || !!retyped;
    keypad.show(takesNumber ? numberKeys : ["given", digits], () => [
      takesNumber
        ? numberKeys.map((key) => onGrid(key, () => grid.keys.press(key)))
        : digits.map(({ typed, value }) => onGrid(typed, () => grid.keys.giveDigit(value))),
      (!takesNumber || type) && onGrid("Erase", () => grid.keys.press("Backspace"), { icon: "erase", iconOnly: true }),
    ]);
  }

  placer.changes.add(() => [showTools, showClue, showKeypad].forEach((show) => show()));
  const finders = h(
    "div",
    { class: "finders" },
    button("Add clues", palette, { icon: "search", kind: "primary", title: "Choose from all rules ( / )" }),
    button("New rule", invent, { icon: "plus" }),
  );
  const clue = h(
    "section",
    { class: "clue", "aria-label": "Current clue" },
    heading.element,
    prompt,
    steps.element,
    lines.element,
    keypad.element,
    fields,
    others.element,
  );
  const shelf = h("div", { class: "tool-shelf" }, finders, tools.element);
  const enterTyped = () => form?.enter() ?? true;
  // A press on the grid replaces the form before its box loses the focus.
  grid.element.addEventListener("pointerdown", enterTyped, { capture: true });
  return { element: h("div", { class: "toolbox" }, shelf, clue), enterTyped };
}
