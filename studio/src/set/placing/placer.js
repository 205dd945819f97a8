// The tool in hand and the clue being worked on, kept in step with the source.
import { Listeners } from "../../ui/listeners.js";
import { messageOf, sentence } from "../../ui/text.js";
import { announce, toast } from "../../ui/toast.js";
import { clueAround } from "./picking.js";
import { Placement } from "./placement.js";
import { spoken } from "./prompt.js";

/** @import { Cell, Clue, Edit, Edited, Rule, Value } from "../../api/protocol.js" */
/** @import { SetState } from "../set.js" */
/** @import { Stroke } from "./placement.js" */

/**
 * A placement's tie to its clue. `at` holds only while the source is `source`.
 * @typedef {object} Job
 * @property {Placement} placement
 * @property {{at: number, source: string, values: Record<string, Value>} | null} written
 * @property {boolean} [sent] It is in the source, or on its way there.
 * @property {boolean} [isRefused] The source did not take its last change.
 */

/** @type {(before: Record<string, Value>, after: Record<string, Value>, at: number) => Edit | null} */
function difference(before, after, at) {
  const changed = Object.entries(after).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]));
  const unset = Object.keys(before).filter((name) => !(name in after));
  return changed.length + unset.length > 0 ? { kind: "arguments", at, arguments: Object.fromEntries(changed), unset } : null;
}

export class Placer {
  /** The rule that strokes place. With none, they select. @type {Rule | null} */
  tool = null;
  /** @type {Job | null} */
  job = null;
  /** An offset within the current clue. @type {number | null} */
  anchor = null;
  changes = new Listeners();
  #queue = Promise.resolve();
  #waiting = 0;
  #state;

  /** @param {SetState} state */
  constructor(state) {
    this.#state = state;
  }

  /** The current clue, once the source as it is now has been inspected. */
  get clue() {
    return clueAround(this.#state.known().inspection?.puzzle, this.anchor);
  }

  /** Whether a clue is half placed, and would be lost. */
  get isPending() {
    return !!this.job && !this.job.sent && !this.job.placement.isBlank;
  }

  /** Whether the source lacks some of the current clue, or of an edit that is on its way. */
  get isAhead() {
    return this.isPending || !!this.job?.isRefused || this.#waiting > 0;
  }

  /** The placement that the next stroke will go to. */
  get nextPlacement() {
    return this.tool && !this.job?.placement.armed ? this.#fresh(this.tool) : this.job?.placement;
  }

  /** A parameter takes edges and corners if it does in the rule's last clue. @param {Rule} rule */
  #fresh(rule) {
    const last = this.#state.known().inspection?.puzzle?.clues.findLast((clue) => clue.rule === rule.name);
    const placement = new Placement(rule);
    placement.follow(this.job?.placement.rule.name === rule.name ? this.job.placement.values : (last?.arguments ?? {}));
    return placement;
  }

  /**
   * Edits go one at a time, since each is worked out on the source that the last one left. Leaving Set cancels none.
   * @param {() => Edit | null} make
   * @param {{continues?: boolean, done?: (edited: Edited) => void, failed?: () => void}} [options]
   */
  #edit(make, { continues = false, done, failed } = {}) {
    const { context, editor, puzzle } = this.#state;
    const attempt = async () => {
      for (let change; (change = make()); ) {
        const sent = puzzle();
        const edited = await context.backend.request("edit", { ...sent, change });
        if (sent.source !== editor.source) continue;
        done?.(edited);
        editor.apply(edited.changes, continues);
        if (edited.at !== null) editor.reveal({ from: edited.at, to: edited.at });
        return;
      }
    };
    const refused = (/** @type {unknown} */ error) => {
      failed?.();
      toast(sentence(messageOf(error)), { kind: "bad" });
      this.changes.tell(undefined);
    };
    this.#waiting++;
    this.#queue = this.#queue
      .then(attempt)
      .catch(refused)
      .finally(() => this.#waiting--);
  }

  /** Resolves when every edit so far is in the source. */
  settled() {
    return this.#queue;
  }

  /** @type {(job: Job, continues: boolean) => void} */
  #write(job, continues) {
    const values = structuredClone(job.placement.arguments);
    if (!values) return;
    const rule = job.placement.rule.name;
    if (!job.sent) announce(`Placed ${spoken(rule)}`);
    Object.assign(job, { sent: true, isRefused: false });
    /** @type {() => Edit | null} */
    const make = () => {
      if (!job.written) return { kind: "add", rule, arguments: values };
      return job.written.source === this.#state.editor.source ? difference(job.written.values, values, job.written.at) : null;
    };
    const done = (/** @type {Edited} */ { at, source }) => {
      job.written = at === null ? null : { at, source, values };
      if (this.job === job) this.anchor = at;
    };
    this.#edit(make, { continues, done, failed: () => Object.assign(job, { sent: !!job.written, isRefused: true }) });
  }

  /**
   * Changes a job's placement, and the source with it.
   * @template Result
   * @param {(placement: Placement) => Result} change
   */
  change(change, job = this.job) {
    if (!job) return undefined;
    const { placement } = job;
    const typingInto = placement.typing?.into;
    const result = change(placement);
    if (job.sent || !placement.isBlank) this.#write(job, !!typingInto && typingInto === placement.typing?.into);
    this.changes.tell(undefined);
    return result;
  }

  /** Writes a clue that needs no stroke, such as one whose parameters all have defaults. */
  add() {
    if (this.job) this.#write(this.job, false);
    this.changes.tell(undefined);
  }

  /** @param {Rule | null} rule */
  choose(rule) {
    this.tool = rule;
    this.anchor = null;
    this.job = rule && { placement: this.#fresh(rule), written: null };
    this.changes.tell(undefined);
  }

  /** @param {Stroke} stroke */
  stroke(stroke) {
    if (this.tool && !this.job?.placement.armed) this.choose(this.tool);
    this.change((placement) => placement.stroke(stroke));
  }

  /** Ends the step under way, or else the clue. */
  next() {
    const placement = this.job?.placement;
    const wasBusy = placement?.armed || placement?.typing;
    this.change((placement) => placement.next());
    if (!wasBusy && this.job?.sent && this.tool) this.choose(this.tool);
  }

  /** Undoes the last of a clue that is not in the source yet. False if there is no such clue. */
  takeBack() {
    if (!this.isPending) return false;
    return this.change((placement) => placement.press("Backspace")) || this.escape();
  }

  /** Backs out by one step. False if there is nothing to back out of. */
  escape() {
    if (this.isPending) this.choose(this.tool);
    else if (!this.tool && this.job?.placement.armed) this.change((placement) => placement.arm(null));
    else if (this.tool || this.anchor !== null) this.choose(null);
    else return false;
    return true;
  }

  /** @param {Clue | undefined} clue It is chosen on the grid, so the source follows. */
  select(clue) {
    this.tool = null;
    this.job = null;
    this.anchor = clue?.from ?? null;
    if (clue) this.#state.editor.reveal(clue);
    this.refresh();
  }

  /** The cursor has moved or typed in the source, so the grid follows. */
  follow() {
    this.anchor = this.#state.editor.cursor;
    this.refresh();
  }

  /** Brings the job up to date with the source, its inspection and its rules. */
  refresh() {
    const { editor, vocabulary, known } = this.#state;
    const ruleNamed = (/** @type {string | null | undefined} */ name) => vocabulary().rules.find((rule) => rule.name === name);
    const { job, clue } = this;
    const rule = ruleNamed(job?.placement.rule.name);
    const isRedefined = job && JSON.stringify(rule?.parameters) !== JSON.stringify(job.placement.rule.parameters);
    const isStale = isRedefined || (job?.written && job.written.source !== editor.source);
    // A rule that is being rewritten may be unreadable for a while.
    if (this.tool) this.tool = rule ?? (known().inspection?.puzzle ? null : this.tool);
    if (this.tool && clue && clue.from !== job?.written?.at && !this.isPending && editor.hasFocus) this.tool = null;

    if (this.tool) {
      if (isStale && rule) this.job = { placement: this.#fresh(this.tool), written: null };
    } else if (known().inspection && (isStale || !job?.written || job.written.at !== clue?.from)) {
      const called = ruleNamed(clue?.rule);
      const written = clue && { at: clue.from, source: editor.source, values: clue.arguments };
      this.job = called && written ? { placement: new Placement(called, written.values), written, sent: true } : null;
    }
    this.changes.tell(undefined);
  }

  /** Deletes the current clue. */
  remove() {
    const { job, clue } = this;
    const { editor } = this.#state;
    const source = editor.source;
    if (!job?.sent && !clue) return;
    /** @type {() => Edit | null} */
    const make = () => {
      const place = job?.sent ? job.written : clue && { at: clue.from, source };
      return place?.source === editor.source ? { kind: "remove", at: [place.at] } : null;
    };
    const done = (/** @type {Edited} */ edited) => {
      const undo = { label: "Undo", run: () => editor.source === edited.source && editor.undo() };
      toast(`Deleted ${spoken(job?.placement.rule.name ?? "the clue")}`, { action: undo });
    };
    this.#edit(make, { done });
    this.choose(this.tool);
  }

  /** @type {(cells: Cell[], digit: Value, continues?: boolean) => void} */
  give(cells, digit, continues) {
    this.#edit(() => ({ kind: "digits", digits: Object.fromEntries(cells.map((cell) => [cell, digit])) }), { continues });
    this.choose(null);
  }
}
