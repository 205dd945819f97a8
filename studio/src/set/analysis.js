// What is known of the source as it is now. An edit throws all of it away, so nothing stale can be shown.
import { isAbort } from "../api/errors.js";
import { latest } from "../api/latest.js";
import { messageOf } from "../ui/text.js";

/** @import { Backend } from "../api/backend.js" */
/** @import { AnalysisEvent, Audit, Candidates, Inspection, OpenNumbers, Puzzle, Reached } from "../api/protocol.js" */

/**
 * @typedef {object} Knowledge
 * @property {boolean} busy
 * @property {Inspection} [inspection]
 * @property {AnalysisEvent & {event: "verdict"}} [verdict]
 * @property {AnalysisEvent & {event: "details"}} [details]
 * @property {AnalysisEvent & {event: "solutions"}} [solutions]
 * @property {Map<string, Candidates>} candidates
 * @property {AnalysisEvent & {event: "counts"}} [counts]
 * @property {Audit} [audit] Of a puzzle with no solution.
 * @property {OpenNumbers | null} [choices] Of a puzzle with “?” for some numbers.
 * @property {Reached | null} [reached] How far a person gets. It is null if that was not found out.
 * @property {boolean} [complete] Every candidate or value is proved or ruled out, or the audit has ended.
 * @property {string} [failure]
 */

const CANDIDATES_PAUSE = 150;

/** @type {(inspection: Inspection | undefined) => Inspection["diagnostics"]} */
export const errorsOf = (inspection) => inspection?.diagnostics.filter(({ severity }) => severity === "error") ?? [];

/** Whether it is a puzzle that can be solved, played and exported. @param {Inspection} inspection */
export const isSound = (inspection) => !inspection.template && errorsOf(inspection).length === 0;

/** @param {Knowledge} known */
export const hasSolution = ({ verdict }) => verdict?.verdict === "unique" || verdict?.verdict === "multiple";

/** @type {(known: Knowledge, event: AnalysisEvent) => void} */
function learn(known, event) {
  if (event.event === "verdict") known.verdict = event;
  else if (event.event === "details") known.details = event;
  else if (event.event === "solutions") known.solutions = event;
  else if (event.event === "counts") known.counts = event;
  else for (const entry of event.list) known.candidates.set(`${entry.layer} ${entry.cells} ${JSON.stringify(entry.item ?? entry.unit)}`, entry);
}

/**
 * @param {Backend} backend
 * @param {{onInspection: (inspection: Inspection) => void, onNews: () => void}} listeners
 * @param {number} skill The grade of the hardest step that a person can make.
 */
export function createAnalysis(backend, { onInspection, onNews }, skill) {
  const [runs, solves] = [latest(), latest()];
  /** @type {Puzzle} */
  let asked = { source: "" };
  /** That of the latest solve by hand. @type {AbortSignal | undefined} */
  let solving;
  /** @type {Knowledge} */
  let current = { busy: true, candidates: new Map() };

  /** @type {number | undefined} */
  let telling;

  /** News can come faster than a large grid is painted. */
  function tellSoon() {
    telling ??= setTimeout(() => {
      telling = undefined;
      if (current.busy) onNews();
    }, CANDIDATES_PAUSE);
  }

  /** It runs beside the search for candidates, which may never end. */
  async function solveByHand() {
    const [known, signal] = [current, (solving = solves.next())];
    if (!hasSolution(known)) return;
    known.reached = undefined;
    const reached = await backend.request("stuck", { ...asked, up_to: skill }, { signal }).catch(() => null);
    if (solving === signal) known.reached = reached;
    if (known === current) onNews();
  }

  /**
   * Asks all that there is to ask of the puzzle, and says whether that came to an end.
   * @type {(known: Knowledge, inspection: Inspection, signal: AbortSignal) => Promise<boolean | undefined>}
   */
  async function search(known, inspection, signal) {
    const puzzle = asked;
    /** @template {"audit" | "choices"} Key @param {Key} key */
    const keeping = (key) => (/** @type {{known: Knowledge[Key]}} */ event) => {
      known[key] = event.known;
      if (!signal.aborted) tellSoon();
    };
    if (errorsOf(inspection).length > 0) return undefined;
    if (inspection.template) {
      known.choices = await backend.request("choices", puzzle, { signal, onEvent: keeping("choices") });
      return known.choices?.complete;
    }
    const onEvent = (/** @type {AnalysisEvent} */ event) => {
      if (signal.aborted) return;
      learn(known, event);
      if (event.event === "verdict") void solveByHand();
      if (event.event !== "candidates") onNews();
      else tellSoon();
    };
    const { complete } = await backend.request("analyse", puzzle, { signal, onEvent });
    if (known.verdict?.verdict !== "none") return complete;
    known.audit = await backend.request("audit", puzzle, { signal, onEvent: keeping("audit") });
    return known.audit.complete;
  }

  return {
    get known() {
      return current;
    },

    /**
     * Cancels the search under way and starts afresh.
     * @param {Puzzle} puzzle
     * @param {number} pause Milliseconds to wait for the next keystroke.
     */
    async start(puzzle, pause) {
      const signal = runs.next();
      solves.abort();
      asked = puzzle;
      /** @type {Knowledge} */
      const known = (current = { busy: true, candidates: new Map() });
      onNews();
      try {
        await new Promise((resolve) => setTimeout(resolve, pause));
        signal.throwIfAborted();
        const inspection = await backend.request("inspect", puzzle, { signal });
        signal.throwIfAborted();
        known.inspection = inspection;
        const show = async () => {
          onInspection(inspection);
          onNews();
        };
        // The search is sent off first, and runs while the picture is painted.
        [known.complete] = await Promise.all([search(known, inspection, signal), show()]);
      } catch (error) {
        if (!isAbort(error)) known.failure = messageOf(error);
      }
      known.busy = false;
      if (known === current) onNews();
    },

    /** @param {number} grade */
    setSkill(grade) {
      skill = grade;
      void solveByHand();
      onNews();
    },

    stop() {
      runs.abort();
      solves.abort();
    },
  };
}
