// Highlighting and indentation for `.nine` text. It only colours: the program's parser judges.
import { HighlightStyle, StreamLanguage, syntaxHighlighting, tags } from "../../../vendor/codemirror.js";

/**
 * @typedef {object} State
 * @property {string[]} open What waits to be closed, innermost last: a bracket, `"`, or `#` for a hole in a text.
 * @property {string} setting The setting on this line, whose text has no holes.
 * @property {boolean} defines The next name is being defined.
 */
/** @typedef {import("@codemirror/language").StringStream} Stream */

const words = (/** @type {string} */ text) => new Set(text.split(" "));
const RESERVED = words("if then else for in not and or implies let require");
const CONSTANTS = words("true false none up down left right up_left up_right down_left down_right");
// These are keywords only where a name or a value follows, so `rule` and `mark` can still name things.
const CONTEXTUAL = words("rule expect advise find shared own set draw aid wish import extra undrawn drawn lock hint mark fold of");
const DEFINERS = words("rule let find extra");

/** @type {(stream: Stream, state: State) => string} */
function text(stream, state) {
  while (!stream.eol()) {
    const sign = stream.next();
    if (sign === "\\") stream.next();
    else if (sign === '"') {
      state.open.pop();
      break;
    } else if (sign === "{" && !state.setting) {
      state.open.push("#");
      break;
    }
  }
  return "string";
}

/** @type {(word: string, stream: Stream, state: State) => string | null} */
function name(word, stream, state) {
  const defined = state.defines;
  const startsLine = stream.string.slice(0, stream.start).trim() === "";
  state.defines = false;
  if (defined) return "variableName.definition";
  if (word === "at" && state.setting === "grid") return "keyword";
  if (RESERVED.has(word) || (CONTEXTUAL.has(word) && stream.match(/^\s+(?!in\b)[\p{L}\d_"[?]/u, false))) {
    state.defines = DEFINERS.has(word);
    return "keyword";
  }
  if (CONSTANTS.has(word)) return "atom";
  if (stream.match(/^\s*:/, false)) {
    if (!startsLine || state.open.length > 0) return "propertyName";
    state.setting = word;
    return "keyword";
  }
  if (stream.peek() === "(") return "variableName.function";
  // One capital is a letter that stands for a digit.
  return /^\p{Lu}$/u.test(word) ? "atom" : /^\p{Lu}/u.test(word) ? "typeName" : null;
}

/** @type {(stream: Stream, state: State) => string | null} */
function token(stream, state) {
  // Only the text of `rules` runs over lines, so any other unclosed text must not colour the rest of the file.
  if (stream.sol() && !(state.setting === "rules" && state.open.includes('"'))) {
    const quote = state.open.indexOf('"');
    if (quote >= 0) state.open.length = quote;
    state.setting = "";
  }
  if (state.open.at(-1) === '"') return text(stream, state);
  if (stream.eatSpace()) return null;
  if (stream.match(/^##.*/)) return "docComment";
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^\d+(x\d+|\.\d+)?/i)) return "number";
  if (stream.match(/^r\d+(\.5)?c\d+(\.5)?(?![\p{L}\d_])/iu)) return "atom";
  if (stream.match(/^(\.\.|[-+*/%^<>=!]+)/)) return "operator";
  if (stream.match(/^[\p{L}_][\p{L}\d_]*/u)) return name(stream.current(), stream, state);

  const sign = stream.next() ?? "";
  if ('"([{'.includes(sign)) state.open.push(sign);
  else if (")]}".includes(sign) && state.open.pop() === "#") return "string";
  return sign === '"' ? "string" : sign === "?" ? "keyword" : null;
}

const language = StreamLanguage.define({
  name: "nine",
  startState: () => /** @type {State} */ ({ open: [], setting: "", defines: false }),
  token,
  indent(state, line, context) {
    if (state.open.includes('"')) return null;
    const continues = /^(else|hint|mark|then)\b/.test(line);
    return context.unit * (state.open.length - Number(/^[)\]}]/.test(line)) + Number(continues));
  },
  languageData: {
    commentTokens: { line: "#" },
    closeBrackets: { brackets: ["(", "[", "{", '"'] },
    indentOnInput: /^\s*([)\]}]|(else|hint|mark|then) )$/,
  },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.operator, class: "code-sign" },
  { tag: tags.string, class: "code-text" },
  { tag: tags.number, class: "code-number" },
  { tag: tags.atom, class: "code-constant" },
  { tag: tags.typeName, class: "code-type" },
  { tag: tags.propertyName, class: "code-label" },
  { tag: tags.comment, class: "code-comment" },
  { tag: tags.docComment, class: "code-wording" },
  { tag: [tags.function(tags.variableName), tags.definition(tags.variableName)], class: "code-name" },
]);

export const nine = [language, syntaxHighlighting(colours)];
