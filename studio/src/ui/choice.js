import { freshId, h } from "./dom.js";

/**
 * A drop-down list.
 * @param {[value: string, label: string][]} options
 * @param {string} [chosen] The first, if it is left out.
 */
export function dropDown(options, chosen) {
  return h("select", null, options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
}

/**
 * Radio buttons that look like one strip.
 * @template {string} Value
 * @param {string} name
 * @param {[value: Value, label: string][]} options
 * @param {NoInfer<Value>} chosen
 * @param {(value: Value) => unknown} onChange
 */
export function segments(name, options, chosen, onChange) {
  const group = freshId();
  const segment = (/** @type {[Value, string]} */ [value, label]) =>
    h("label", null, h("input", { type: "radio", name: group, value, checked: value === chosen, onchange: () => onChange(value) }), label);
  return h("div", { class: "segments", role: "radiogroup", "aria-label": name }, options.map(segment));
}
