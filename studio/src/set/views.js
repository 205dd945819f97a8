// Beneath the grid: what it shows, and one line on that. The line keeps its height, so that the grid never moves.
import { numberOf } from "../board/sheets.js";
import { graded } from "../start/levels.js";
import { dropDown, segments } from "../ui/choice.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { plural } from "../ui/text.js";
import { hasSolution } from "./analysis.js";
import { solutionsOf, unreached } from "./evidence.js";
import { totalOf } from "./wording.js";

/** @import { Level } from "../api/protocol.js" */
/** @import { Board } from "../board/board.js" */
/** @import { Knowledge } from "./analysis.js" */
/** @import { View } from "./evidence.js" */

/** The hardest steps that a person is taken to find. @typedef {{levels: Level[], level: Level, choose: (level: Level) => void}} Skill */

/** @type {Record<"multiple" | "other", [View, string][]>} */
const VIEWS = {
  multiple: [["candidates", "Candidates"], ["solutions", "Solutions"], ["by hand", "By hand"], ["clues", "Clues only"]],
  other: [["candidates", "Solution"], ["by hand", "By hand"], ["clues", "Clues only"]],
};

/** @type {(known: Knowledge, levels: Level[]) => string} */
function reachOf(known, levels) {
  const { reached } = known;
  if (!hasSolution(known)) return "";
  if (reached === undefined) return "solving…";
  if (reached === null || reached.ending === "stopped") return "not found out";
  if (reached.ending === "solved") return `solved. ${graded(reached.difficulty, levels)}`;
  const left = unreached(known).length;
  return left > 0 ? `stuck with ${plural(left, "cell")} to go` : "stuck, though every digit is in";
}

/** As in "Solutions with r1c1 as 1 (4), 2 (100+)". @type {(known: Knowledge, board: Board) => string} */
function countsOf({ counts }, { grid, selection }) {
  const own = counts?.counts.filter(({ layer, cells }) => layer === "digits" && cells.join() === selection.cells.join()) ?? [];
  const parts = own.map(({ value, count, complete }) => `${grid.symbol(numberOf(grid, value))} (${count}${complete ? "" : "+"})`);
  return parts.length > 0 ? `Solutions with ${selection.cells[0]} as ${parts.join(", ")}` : "";
}

/**
 * @param {Board} board
 * @param {Skill} skill
 * @param {() => void} onChange The setter wants to see something else.
 */
export function createViews(board, { levels, level, choose }, onChange) {
  /** @type {View} */
  let view = "candidates";
  let page = 0;
  /** @type {[View, string][] | undefined} */
  let offered;

  const picker = dropDown(levels.map(({ name }) => [name, name.toLowerCase()]), level.name);
  picker.ariaLabel = "The hardest steps that a solver finds";
  picker.addEventListener("change", () => choose(levels[picker.selectedIndex]));
  const [reach, position, counted] = ["How far a solver gets", "Solution on show", "Solutions by digit"].map((name) =>
    h("span", { role: "status", "aria-label": name }),
  );
  const turn = (/** @type {number} */ by) => () => {
    page += by;
    onChange();
  };
  const lines = {
    reach: h("p", null, "Up to", picker, "steps:", reach),
    pages: h(
      "p",
      null,
      button("Previous solution", turn(-1), { icon: "back", iconOnly: true, kind: "quiet" }),
      position,
      button("Next solution", turn(1), { icon: "next", iconOnly: true, kind: "quiet" }),
    ),
    counts: h("p", null, counted),
  };
  const strip = h("div");
  const element = h("div", { class: "views" }, strip, h("div", { class: "view-line" }, Object.values(lines)));

  /** Writing the same words again would have a screen reader repeat them. @type {(where: HTMLElement, text: string) => void} */
  const say = (where, text) => void (where.textContent !== text && (where.textContent = text));

  /** Brings the controls up to date, and says what the grid should show. @param {Knowledge} known */
  function show(known) {
    const verdict = known.verdict?.verdict;
    const wanted = !verdict ? (offered ?? VIEWS.other) : verdict === "multiple" ? VIEWS.multiple : VIEWS.other;
    if (wanted !== offered) {
      offered = wanted;
      if (!wanted.some(([id]) => id === view)) view = "candidates";
      const pick = (/** @type {View} */ chosen) => {
        view = chosen;
        onChange();
      };
      fill(strip, segments("Show", wanted, view, pick));
    }
    element.inert = verdict ? !known.verdict?.digits : !known.busy || element.inert;

    const [listed, total] = [solutionsOf(known).length, totalOf(known)];
    page = listed > 0 ? (page + listed) % listed : 0;
    say(position, `Solution ${page + 1} of ${total.complete && total.count === listed ? "" : "the first "}${listed}`);
    say(reach, reachOf(known, levels));
    say(counted, view === "candidates" ? countsOf(known, board) : "");
    const line = view === "solutions" ? lines.pages : counted.textContent ? lines.counts : lines.reach;
    for (const each of Object.values(lines)) each.hidden = each !== line;
    return { view, page };
  }

  return { element, show };
}
