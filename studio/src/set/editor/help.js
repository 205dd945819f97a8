// Completion and help on hover, both from the vocabulary that the program reports for this source.
import { autocompletion, hoverTooltip, snippetCompletion } from "../../../vendor/codemirror.js";
import { h } from "../../ui/dom.js";
import { isRequired } from "../placing/placement.js";
/** @import { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete" */
/** @import { Rule, Vocabulary } from "../../api/protocol.js" */

const NAME = /[\p{L}_][\p{L}\d_]*/u;
const GRID_LINE = /^\s*grid\s*:/;
/** A keyword only in the `grid` setting. Elsewhere it is the commonest name for a parameter. */
const AT = { name: "at", signature: "grid: 9x9 at r1c1, r7c7", help: "Lays several grids on one board, by their top left cells." };
const TEXTS_AND_COMMENTS = /"(?:[^"\\\n]|\\.)*"|#.*/g;

/** @type {(signature: string, help: string) => HTMLElement} */
const card = (signature, help) => h("div", { class: "code-help" }, h("code", {}, signature), help && h("p", {}, help));

/**
 * The name before the innermost open `(`, if no other bracket is open inside it.
 * @type {(before: string) => string | undefined}
 */
function enclosingCall(before) {
  const open = [];
  for (const [, name, sign] of before.replace(TEXTS_AND_COMMENTS, "").matchAll(/(\w*)([()[\]{}])/g)) {
    if ("([{".includes(sign ?? "")) open.push(sign === "(" ? name : undefined);
    else open.pop();
  }
  return open.at(-1);
}

/** @type {(rule: Rule) => Completion} */
function ruleCompletion(rule) {
  const fields = rule.parameters.filter(isRequired).map(({ name }) => `\${${name}}`);
  return snippetCompletion(`${rule.name}(${fields.join(", ")})`, {
    label: rule.name,
    detail: rule.own ? "your rule" : "rule",
    boost: rule.own ? 2 : 0,
    info: () => card(rule.signature, rule.wording),
  });
}

/** @type {(context: CompletionContext, vocabulary: Vocabulary) => CompletionResult | null} */
function complete(context, { rules, builtins, shapes, keywords }) {
  const word = context.matchBefore(NAME);
  if (!word && !context.explicit) return null;
  const from = word?.from ?? context.pos;
  const line = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
  const bare = line.replace(/"(?:[^"\\]|\\.)*"/g, "");
  const inProse = /#/.test(bare) || /"(?:[^{]|\{[^}]*\})*$/.test(bare);
  const namesSomethingNew = /\b(rule|let|for|find)\s+$/.test(line);
  if (inProse || namesSomethingNew || /\d$/.test(line) || /^r\d+(c\d*)?$/i.test(word?.text ?? "")) return null;

  if (GRID_LINE.test(line)) return { from, options: [{ label: "at", apply: "at ", detail: "keyword", info: () => card(AT.signature, AT.help) }] };

  const before = context.state.sliceDoc(Math.max(0, from - 20_000), from);
  const callee = enclosingCall(before);
  const parameters = rules.find(({ name }) => name === callee)?.parameters ?? [];
  /** @type {Completion[]} */
  const options = [
    ...parameters.map(({ name }) => ({ label: name, apply: `${name}: `, detail: "parameter", boost: 3 })),
    ...rules.map(ruleCompletion),
    ...Object.entries({ "": builtins, shape: shapes, keyword: keywords }).flatMap(([detail, words]) =>
      words.map(({ name, signature, help }) => ({
        label: name,
        detail,
        boost: Number((detail === "shape") === /^\s*draw\b/.test(line)),
        info: () => card(signature, help),
      })),
    ),
  ];
  const known = new Set(options.map(({ label }) => label));
  const defined = before.replace(TEXTS_AND_COMMENTS, "").matchAll(/\b(?:let|for|find)\s+(\w+)|(\w+):\s*[[{]*[A-Z]/g);
  for (const label of new Set([...defined].map(([, name, parameter]) => name ?? parameter ?? ""))) {
    if (!known.has(label)) options.push({ label, boost: 2 });
  }
  return { from, options, validFor: /^(?!r\d)[\p{L}\d_]*$/u };
}

/** @param {() => Vocabulary} vocabulary */
export function help(vocabulary) {
  const hover = hoverTooltip((view, position) => {
    const word = view.state.wordAt(position);
    if (!word) return null;
    const before = view.state.sliceDoc(view.state.doc.lineAt(position).from, word.from);
    if (/[#"]/.test(before.replace(/"(?:[^"\\]|\\.)*"/g, ""))) return null;
    const name = view.state.sliceDoc(word.from, word.to);
    const { rules, builtins, shapes, keywords } = vocabulary();
    const words = [...rules.map((rule) => ({ ...rule, help: rule.wording })), ...builtins, ...shapes, ...keywords];
    const found = (/^\s*draw\b/.test(before) ? [...shapes, ...words] : GRID_LINE.test(before) ? [AT] : words).find((entry) => entry.name === name);
    return found ? { pos: word.from, end: word.to, above: true, create: () => ({ dom: card(found.signature, found.help) }) } : null;
  });
  return [hover, autocompletion({ icons: false, override: [(context) => complete(context, vocabulary())] })];
}
