// The verdict in words.
import { explained, plural, sentence } from "../ui/text.js";
import { errorsOf } from "./analysis.js";

/** @import { AnalysisEvent, OpenNumbers } from "../api/protocol.js" */
/** @import { Knowledge } from "./analysis.js" */

/**
 * @typedef {object} Summary
 * @property {"checking" | "miswritten" | "template" | "failed" | "partial" | "unique" | "multiple" | "none" | "unknown"} state
 * @property {string} headline
 * @property {string} detail
 */

const HEADLINES = { unique: "Unique", multiple: "Several solutions", none: "No solution", unknown: "Unknown" };
const WITHOUT_UNREAD = { unique: "one solution", multiple: "several solutions", none: "no solution", unknown: "unknown" };

/** @type {(items: string[]) => string} */
const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @type {(cells: string[]) => string} */
const someOf = (cells) => (cells.length > 6 ? plural(cells.length, "cell") : cells.join(" "));

/** @type {(known: Knowledge) => Record<string, string[]>} */
export const differencesOf = ({ verdict, details }) => details?.differences ?? verdict?.differences ?? {};

/** How many solutions are known to exist. @param {Knowledge} known */
export function totalOf({ solutions, counts }) {
  const first = { count: solutions?.list.length ?? 0, complete: solutions?.complete ?? false };
  return counts && !first.complete && counts.count >= first.count ? counts : first;
}

/** @type {(choices: OpenNumbers, isBusy: boolean) => Summary} */
function summaryOfChoices({ numbers, complete }, isBusy) {
  const ways = numbers.flatMap((number) => number.ways);
  const unique = ways.filter(({ verdict }) => verdict === "unique").map(({ value }) => value);
  const values = numbers.length === 1 && unique.length <= 6 ? new Intl.ListFormat("en-GB", { type: "disjunction" }).format(unique) : plural(unique.length, "value");
  const none = ways.length > 0 ? "No one value makes it unique." : "No value leaves a solution.";
  const rest = complete ? "" : isBusy ? "Trying each value…" : "Some values are not decided.";
  const detail = `${unique.length > 0 ? `It is unique with ${values}.` : complete ? none : ""} ${rest}`.trim();
  return { state: "template", headline: numbers.length === 1 ? "One number is open" : `${numbers.length} numbers are open`, detail };
}

/** @type {(known: Knowledge, verdict: AnalysisEvent & {event: "verdict"}) => string} */
function detailOf(known, { verdict, code, layers, matches_stored }) {
  const { details, audit, busy } = known;
  if (verdict === "unknown") return "The search ended before it could tell.";
  if (verdict === "unique") {
    if (matches_stored === false) return "Exactly one solution, but not the one that the “solution” line stores.";
    const also = Object.keys(layers).length > 0 ? `, in ${listed(["digits", ...Object.keys(layers)])}` : "";
    return `Exactly one solution${also}.${code ? ` Code ${code}.` : ""}`;
  }
  if (verdict === "none") {
    const [repair] = audit?.repairs ?? [];
    if (repair) return sentence(repair.text.split(";")[0]);
    if (busy) return "Looking for what mends it…";
    return audit?.conflict.length ? "The marked clues cannot all hold." : "An audit may find what mends it.";
  }
  const where = Object.entries(differencesOf(known)).map(([layer, cells]) => (layer === "digits" ? someOf(cells) : `the ${layer}`));
  const settled = Object.entries(details?.settled ?? {}).flatMap(([layer, isSettled]) => (isSettled ? [layer] : []));
  const { count, complete } = totalOf(known);
  const total = count > 2 || complete ? `${complete ? "Exactly" : "At least"} ${count.toLocaleString("en-GB")}.` : "";
  return [total, where.length > 0 && `Two of them differ in ${listed(where)}.`, settled.length > 0 && `Settled: ${settled.join(", ")}.`]
    .filter(Boolean)
    .join(" ");
}

/** @type {(known: Knowledge, lineAt: (offset: number) => number) => Summary} */
export function summarise(known, lineAt) {
  const { inspection, verdict, failure, busy } = known;
  const errors = errorsOf(inspection);
  if (errors.length > 0) {
    const [first] = errors;
    const headline = `${errors.length > 1 ? `${errors.length} errors, the first` : "Error"} in line ${lineAt(first.from)}`;
    return { state: "miswritten", headline, detail: explained(first) };
  }
  if (known.choices) return summaryOfChoices(known.choices, busy);
  if (inspection?.template && failure) return { state: "failed", headline: "No values", detail: sentence(failure) };
  if (inspection?.template) return { state: "template", headline: "A template", detail: "Generate fills in each “?” to make a puzzle." };
  if (verdict && verdict.unread.length > 0) {
    const headline = `Without ${plural(verdict.unread.length, "unread rule")}: ${WITHOUT_UNREAD[verdict.verdict]}`;
    const agrees = verdict.matches_stored ? " That solution is the stored one." : "";
    return { state: "partial", headline, detail: `This is not the puzzle’s own verdict.${agrees}` };
  }
  if (verdict) {
    const headline = HEADLINES[verdict.verdict] + (verdict.inferred ? ", by the rules as inferred" : "");
    return { state: verdict.verdict, headline, detail: detailOf(known, verdict) };
  }
  if (failure) return { state: "failed", headline: "No verdict", detail: sentence(failure) };
  if (busy) return { state: "checking", headline: "Checking…", detail: "" };
  return { state: "unknown", headline: HEADLINES.unknown, detail: "The search was stopped before it could tell." };
}

/**
 * Why players should perhaps not get it yet.
 * @type {(summary: Summary, known: Knowledge) => string | null}
 */
export function cautionOf({ state }, { verdict }) {
  if (state === "unique")
    return verdict?.matches_stored === false ? "Players are held to the “solution” line, which is not this puzzle’s solution." : null;
  if (state === "multiple") return "This puzzle has several solutions.";
  if (state === "none") return "This puzzle has no solution.";
  return state === "partial" ? "Some of this puzzle’s rules are unread." : "This puzzle has not been proved to have one solution.";
}
