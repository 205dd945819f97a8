// What is known of the source as it is now. An edit throws all of it away, so nothing stale can be shown.
import { isAbort } from "../api/errors.js";
import { latest } from "../api/latest.js";
import { messageOf } from "../ui/text.js";

/** @import { Backend } from "../api/backend.js" */
/** @import { AnalysisEvent, Candidates, Inspection, Puzzle } from "../api/protocol.js" */

/**
 * @typedef {object} Knowledge
 * @property {boolean} busy
 * @property {Inspection} [inspection]
 * @property {AnalysisEvent & {event: "verdict"}} [verdict]
 * @property {AnalysisEvent & {event: "details"}} [details]
 * @property {Map<string, Candidates>} candidates
 * @property {boolean} [complete] Every candidate is proved or ruled out.
 * @property {string} [failure]
 */

const CANDIDATES_PAUSE = 150;

/** @type {(inspection: Inspection | undefined) => Inspection["diagnostics"]} */
export const errorsOf = (inspection) => inspection?.diagnostics.filter(({ severity }) => severity === "error") ?? [];

/** Whether it is a puzzle that can be solved, played and exported. @param {Inspection} inspection */
export const isSound = (inspection) => !inspection.template && errorsOf(inspection).length === 0;

/** @type {(known: Knowledge, event: AnalysisEvent) => void} */
function learn(known, event) {
  if (event.event === "verdict") known.verdict = event;
  else if (event.event === "details") known.details = event;
  else for (const entry of event.list) known.candidates.set(`${entry.layer} ${entry.cells} ${JSON.stringify(entry.item ?? entry.unit)}`, entry);
}

/**
 * @param {Backend} backend
 * @param {{onInspection: (inspection: Inspection) => void, onNews: () => void}} listeners
 */
export function createAnalysis(backend, { onInspection, onNews }) {
  const runs = latest();
  /** @type {Knowledge} */
  let current = { busy: true, candidates: new Map() };

  /** @type {number | undefined} */
  let telling;

  /** Candidates can come faster than a large grid is painted. */
  function tellSoon() {
    telling ??= setTimeout(() => {
      telling = undefined;
      if (current.busy) onNews();
    }, CANDIDATES_PAUSE);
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
      /** @type {Knowledge} */
      const known = (current = { busy: true, candidates: new Map() });
      onNews();
      try {
        await new Promise((resolve) => setTimeout(resolve, pause));
        signal.throwIfAborted();
        const inspection = await backend.request("inspect", puzzle, { signal });
        signal.throwIfAborted();
        known.inspection = inspection;
        const onEvent = (/** @type {AnalysisEvent} */ event) => {
          if (signal.aborted) return;
          learn(known, event);
          if (event.event !== "candidates") onNews();
          else tellSoon();
        };
        const show = async () => {
          onInspection(inspection);
          onNews();
        };
        // The search is sent off first, and runs while the picture is painted.
        const [result] = await Promise.all([isSound(inspection) ? backend.request("analyse", puzzle, { signal, onEvent }) : null, show()]);
        known.complete = result?.complete;
      } catch (error) {
        if (!isAbort(error)) known.failure = messageOf(error);
      }
      known.busy = false;
      if (known === current) onNews();
    },

    stop: runs.abort,
  };
}
