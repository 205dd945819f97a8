// A clue's arguments as a form, with one row for each parameter.
import { freshId, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { gestureOf, isRequired } from "./placement.js";
import { spoken, titled } from "./prompt.js";
import { DIRECTIONS, isComputed, isLeftOpen, openForm, readValue, sampleOf, showValue } from "./values.js";

/** @import { Parameter, Value } from "../../api/protocol.js" */
/** @import { Placement } from "./placement.js" */

/** @typedef {{element: HTMLElement, show: (value: Value | undefined) => void, enter?: () => boolean}} Control */
/** @typedef {(value: Value | undefined) => void} Setter */

/** @type {(parameter: Parameter, set: Setter) => Control} */
function compass(parameter, set) {
  const buttons = DIRECTIONS.map((direction, place) => {
    if (!direction) return h("span");
    const turn = `${Math.atan2(Math.floor(place / 3) - 1, (place % 3) - 1)}rad`;
    const props = {
      type: "button",
      class: "button",
      "aria-label": spoken(direction),
      style: { "--turn": turn },
      onclick: () => set(direction),
    };
    return h("button", props, icon("arrow"));
  });
  return {
    element: h("div", { class: "compass", role: "group", "aria-label": spoken(parameter.name) }, buttons),
    show(value) {
      DIRECTIONS.forEach(
        (direction, place) => direction && buttons[place].setAttribute("aria-pressed", String(direction === (value ?? parameter.default))),
      );
    },
  };
}

/** @type {(parameter: Parameter, set: Setter) => Control} */
function checkbox(parameter, set) {
  const input = h("input", { type: "checkbox", role: "switch", "aria-label": spoken(parameter.name) });
  input.addEventListener("change", () => set(String(input.checked) === parameter.default ? undefined : input.checked));
  return {
    element: h("label", { class: "toggle" }, input),
    show: (value) => (input.checked = String(value ?? parameter.default) === "true"),
  };
}

/** @type {(parameter: Parameter, set: Setter, asCode: boolean) => Control} */
function textBox(parameter, set, asCode) {
  const { name, type, optional } = parameter;
  const usual = parameter.default ?? (optional ? "none" : null);
  const input = h("input", {
    "aria-label": spoken(name),
    placeholder: usual ?? (type.kind === "int" || gestureOf(type) ? null : sampleOf(type)),
    inputmode: type.kind === "int" && !asCode && "decimal",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  /** What the box would say if nothing had been typed in it. */
  let shown = "";
  let isTyped = false;
  function enter() {
    if (!isTyped) return true;
    const isEmpty = input.value.trim() === "";
    const value =
      isEmpty && usual !== null ? undefined : (readValue(type, input.value) ?? (asCode && !isEmpty ? { code: input.value } : undefined));
    isTyped = value === undefined && !(isEmpty && usual !== null);
    if (isTyped) input.setCustomValidity(`Write it like this: ${sampleOf(type)}`);
    else set(value);
    return !isTyped;
  }
  input.addEventListener("input", () => {
    isTyped = true;
    input.setCustomValidity("");
  });
  input.addEventListener("change", () => enter() || input.reportValidity());
  return {
    element: input,
    enter,
    show(value) {
      const text = showValue(type, value);
      if (text === shown) return;
      input.value = input.title = shown = text;
      isTyped = false;
      input.setCustomValidity("");
    },
  };
}

/**
 * @param {Placement} placement
 * @param {(change: (placement: Placement) => void) => void} change
 * @param {() => void} focusGrid
 */
export function createForm(placement, change, focusGrid) {
  const rows = placement.rule.parameters.map((parameter) => {
    const { name, type } = parameter;
    const asCode = isComputed(placement.values[name]) && !isLeftOpen(placement.values[name]);
    /** @type {Setter} */
    const set = (value) => change((placement) => placement.set(parameter, value));
    const make = asCode ? textBox : type.kind === "direction" ? compass : type.kind === "bool" ? checkbox : textBox;
    const control = make(parameter, set, asCode);
    const arm = () => {
      change((placement) => (placement.armed === parameter && !placement.isNew ? placement.arm(null) : placement.arm(parameter)));
      focusGrid();
    };
    const title = `Pick ${spoken(name)} on the grid`;
    const picks = make === textBox && !asCode && gestureOf(type) !== null;
    const picker =
      picks && h("button", { type: "button", class: "button icon-only", title, "aria-label": title, onclick: arm }, icon("pointer"));
    const label = h(
      "label",
      { for: (control.element.id = freshId()) },
      type.kind === "cell" && name.length === 1 ? `Cell ${titled(name)}` : titled(name),
      !isRequired(parameter) && h("span", { class: "muted" }, " optional"),
    );
    /** What it was before it was left open. @type {Value | undefined} */
    let written;
    function leaveOpen() {
      const value = placement.values[name];
      set(isLeftOpen(value) ? written : { code: openForm(type, value) });
      written = isLeftOpen(value) ? undefined : value;
    }
    const openTitle = `Let Generate choose ${spoken(name)}`;
    const opener =
      !["text", "other"].includes(type.kind) &&
      h("button", { type: "button", class: "button icon-only", title: openTitle, "aria-label": openTitle, onclick: leaveOpen }, icon("dice"));
    const element = h("div", { class: "argument" }, label, h("div", { class: "link-line" }, control.element, picker, opener));

    function update() {
      control.show(placement.values[name]);
      if (picker) picker.setAttribute("aria-pressed", String(placement.armed === parameter));
      if (opener) opener.setAttribute("aria-pressed", String(isLeftOpen(placement.values[name])));
      element.classList.toggle("active", (placement.armed ?? (placement.isBlank ? null : placement.typingTarget)) === parameter);
    }
    return { element, update, control };
  });
  return {
    placement,
    element: h(
      "div",
      { class: "arguments" },
      rows.map(({ element }) => element),
    ),
    update: () => rows.forEach(({ update }) => update()),
    /** Takes what is typed, as leaving its box would. False if some of it cannot be read. */
    enter: () => rows.map(({ control }) => control.enter?.() ?? true).every(Boolean),
  };
}
