// The source editor. It holds the one copy of the text and the one undo history, which edits on the grid share.
import * as cm from "../../../vendor/codemirror.js";
import { h } from "../../ui/dom.js";
import { explained, withCode } from "../../ui/text.js";
import { help } from "./help.js";
import { nine } from "./language.js";
/** @import { StateEffectType } from "@codemirror/state" */
/** @import { Diagnostic, Fix, Vocabulary } from "../../api/protocol.js" */

/** @typedef {{from: number, to: number}} Range */
/** @typedef {ReturnType<typeof createEditor>} Editor */

/** Ranges of the text that stand out in one way, until others replace them. @param {string} className */
function marker(className) {
  /** @type {StateEffectType<Range[]>} */
  const effect = cm.StateEffect.define();
  const mark = cm.Decoration.mark({ class: className });
  const field = cm.StateField.define({
    create: () => cm.Decoration.none,
    update(marks, transaction) {
      const ranges = transaction.effects.find((other) => other.is(effect))?.value;
      const filled = /** @type {Range[] | undefined} */ (ranges)?.filter(({ from, to }) => from < to);
      return filled
        ? cm.Decoration.set(
            filled.map(({ from, to }) => mark.range(from, to)),
            true,
          )
        : marks.map(transaction.changes);
    },
    provide: (field) => cm.EditorView.decorations.from(field),
  });
  return { effect, field };
}

/**
 * What two texts share at either end is left alone, so that the cursor and the scrolling stay where they are.
 * @type {(before: string, after: string) => Range & {insert: string}}
 */
function changeBetween(before, after) {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

const FROM_GRID = cm.StateEffect.define();
const MARKERS = { current: marker("code-current"), clash: marker("code-clash") };

/**
 * @param {object} options
 * @param {string} options.source
 * @param {() => Vocabulary} options.vocabulary
 * @param {(how: "typed" | "grid" | "other") => void} options.onChange
 * @param {() => void} options.onCursor Only for moves that the setter makes in the source.
 */
export function createEditor({ source, vocabulary, onChange, onCursor }) {
  const view = new cm.EditorView({
    doc: source,
    extensions: [
      nine,
      help(vocabulary),
      Object.values(MARKERS).map(({ field }) => field),
      cm.lineNumbers(),
      cm.highlightActiveLineGutter(),
      cm.history(),
      cm.drawSelection(),
      cm.indentOnInput(),
      cm.bracketMatching(),
      cm.closeBrackets(),
      cm.search({ top: true }),
      cm.EditorView.lineWrapping,
      cm.EditorView.contentAttributes.of({ "aria-label": "Source" }),
      // Tab only accepts a completion, so that it can always leave the editor.
      cm.keymap.of([
        { key: "Tab", run: cm.acceptCompletion },
        ...cm.closeBracketsKeymap,
        ...cm.defaultKeymap,
        ...cm.historyKeymap,
        ...cm.searchKeymap,
        ...cm.lintKeymap,
      ]),
      cm.EditorView.updateListener.of(({ docChanged, transactions }) => {
        const was = (/** @type {string} */ event) => transactions.some((transaction) => transaction.isUserEvent(event));
        const isFromGrid = transactions.some(({ effects }) => effects.some((effect) => effect.is(FROM_GRID)));
        if (docChanged) onChange(isFromGrid ? "grid" : was("input") || was("delete") ? "typed" : "other");
        else if (was("select")) onCursor();
      }),
    ],
  });
  const within = (/** @type {number} */ offset) => Math.min(offset, view.state.doc.length);
  let text = { doc: view.state.doc, source: view.state.doc.toString() };
  /** @param {Fix} fix */
  const mend = ({ changes }) => view.dispatch({ changes, annotations: cm.isolateHistory.of("full") });

  return {
    element: view.dom,
    get source() {
      if (text.doc !== view.state.doc) text = { doc: view.state.doc, source: view.state.doc.toString() };
      return text.source;
    },
    get cursor() {
      return view.state.selection.main.head;
    },
    get hasFocus() {
      return view.hasFocus;
    },
    get canUndo() {
      return cm.undoDepth(view.state) > 0;
    },
    get canRedo() {
      return cm.redoDepth(view.state) > 0;
    },
    mend,
    undo: () => cm.undo(view),
    redo: () => cm.redo(view),
    lineAt: (/** @type {number} */ offset) => view.state.doc.lineAt(within(offset)).number,

    /**
     * Applies an edit that was made on the grid.
     * @param {(Range & {insert: string})[]} changes
     * @param {boolean} continues It is undone with the one before, as the digits of one number are.
     */
    apply(changes, continues) {
      // CodeMirror joins the parts of a composition in its history, however far apart they lie.
      const userEvent = continues ? "input.type.compose" : "input.grid";
      view.dispatch({ changes, userEvent, effects: FROM_GRID.of(null), annotations: cm.isolateHistory.of("after") });
    },

    /** Replaces the whole text, as one step to undo. @param {string} source */
    replace(source) {
      view.dispatch({ changes: changeBetween(view.state.doc.toString(), source), annotations: cm.isolateHistory.of("full") });
    },

    /** Puts the cursor there and scrolls to it. With `focus`, the range is selected and ready to be typed over. */
    reveal(/** @type {Range} */ { from, to }, focus = false) {
      view.dispatch({ selection: { anchor: within(focus ? to : from), head: within(from) }, scrollIntoView: true });
      if (focus) view.focus();
    },

    /** @type {(kind: keyof typeof MARKERS, ranges: Range[]) => void} */
    mark(kind, ranges) {
      // The caller may be reacting to an update, during which CodeMirror takes no other.
      const doc = view.state.doc;
      queueMicrotask(() => doc === view.state.doc && view.dispatch({ effects: MARKERS[kind].effect.of(ranges) }));
    },

    /** @param {Diagnostic[]} diagnostics */
    showDiagnostics(diagnostics) {
      const { doc } = view.state;
      // The marks outlast an edit by a moment, but a fix holds only for the text that it was made for.
      const action = (/** @type {Fix} */ fix) => ({ name: fix.label, apply: () => doc === view.state.doc && mend(fix) });
      const placed = diagnostics.map(({ severity, message, hint, from, to, fixes }) => ({
        severity,
        from: within(from),
        to: within(to),
        message: explained({ message, hint }),
        renderMessage: () => h("span", null, withCode(explained({ message, hint }))),
        actions: fixes.map(action),
      }));
      view.dispatch(cm.setDiagnostics(view.state, placed));
    },

    destroy: () => view.destroy(),
  };
}
