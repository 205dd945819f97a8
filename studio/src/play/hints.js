// Hints in three stages: where to look, which clues, and the step itself.

import { button, notice } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised } from "../ui/text.js";
import { editsOf, isCross } from "./answer.js";
import { mayBeMisread, misread } from "./doubt.js";
import { Learnt } from "./learnt.js";
import { ambiguity, cellsToLookAt, changedCells, stepWords } from "./steps.js";
import { fetchTrack, showTrack } from "./track.js";
import { visiblePuzzle } from "./visible-puzzle.js";
import { markAt } from "./work.js";

/** @import { Explained, Step } from "../api/protocol.js" */
/** @import { HelpPanel } from "./help-panel.js" */
/** @import { Game } from "./game.js" */

const stageNames = ["Where to look", "Which clues", "The step"];
const mostCited = 8;

/**
 * Gives the function that asks for a hint, or for the next stage of the one on show.
 * @param {Game} game
 * @param {HelpPanel} help
 */
export function createHints(game, help) {
  /** @type {HTMLButtonElement | null} */
  let more = null;
  const learnt = new Learnt();

  /** @param {AbortSignal} signal */
  async function fetchHint(signal) {
    const solution = (await game.fetchSolution(signal))?.digits;
    const visible = await visiblePuzzle(game, signal);
    // A rule such as "all dots are given" is false of a copy that has lost some dots, so the solution overrules that too.
    const request = visible && {
      ...visible.request,
      answer: { ...visible.request.answer, steps: learnt.steps(game, visible.puzzle.layers) },
      solution,
    };
    const hint = request && (await game.backend.request("hint", request, { signal }));
    const isStuck = hint?.on_track === false || hint?.ending === "contradiction";
    const track = (isStuck || strays(game)) && (await fetchTrack(game, signal));
    if (track && (isStuck || track.state !== "on")) return showTrack(game, help, track);
    let steps = deductions(hint);
    // With nothing to fill in, as often under fog, each hint is one more step.
    if (hint?.ending !== "hint" && !isProgress(steps)) steps = steps.slice(0, 1);
    // One figure of a wide number cannot be written down, so such a hint goes on to something that can.
    else if (request && steps.length > 0 && !isProgress(steps)) {
      const all = deductions(await game.backend.request("explain", request, { signal }));
      steps = all.slice(0, all.findIndex((_, last) => isProgress(all.slice(0, last + 1))) + 1 || all.length);
    }
    if (steps.length > 0) showStage(steps, 0);
    else help.show(notice("info", h("p", null, whyNoHint(game, hint)), revealButton(game)));
  }

  /** What steps find, without the crosses that follow from it, and without shapes that are ruled out. @param {Step[]} steps */
  function findings(steps) {
    const { layers } = game.puzzle;
    const changes = steps.flatMap((step) => step.changes).filter((change) => !(isCross(layers, change) && Array.isArray(change.item)));
    return [...changes, ...steps.flatMap(({ follows }) => follows).filter((change) => !isCross(layers, change))];
  }

  /** @param {Step[]} steps */
  function isProgress(steps) {
    const { layers } = game.puzzle;
    return editsOf(game.grid, layers, findings(steps).filter((change) => !isCross(layers, change))).length > 0;
  }

  /** At the last stage, the steps are shown one at a time. @param {Step[]} steps @param {number} stage */
  function showStage(steps, stage, at = 0) {
    const { layers } = game.puzzle;
    const edits = editsOf(game.grid, layers, findings(steps));
    const citations = steps.flatMap(({ clues }) => clues);
    const isLast = stage === stageNames.length - 1;
    const shown = isLast ? [steps[at]] : steps;
    const cells = cellsToLookAt(shown);
    if (isLast) learnt.add(game, steps, editsOf(game.grid, layers, findings(steps).filter((change) => !isCross(layers, change))));
    more = isLast
      ? null
      : button(stage === 0 ? "Which clues?" : "Show the step", () => showStage(steps, stage + 1), { kind: "primary" });
    const actions =
      edits.length > 0
        ? button("Fill it in", () => game.make(edits), { kind: "primary" })
        : [button("Next hint", ask, { kind: "primary" }), revealButton(game)];
    /** @type {(by: number, label: string, icon: "back" | "next") => HTMLButtonElement} */
    const turn = (by, label, icon) =>
      Object.assign(button(label, () => showStage(steps, stage, at + by), { icon, iconOnly: true }), { disabled: !steps[at + by] });
    const isPaged = isLast && steps.length > 1;
    const body = [
      () => h("p", null, `Look at ${cells.length > 0 && cells.length <= 4 ? cells.join(", ") : "the marked cells"}.`),
      () => citationList(citations.map(({ name, label }) => name ?? label)),
      () => stepWords(steps[at]),
    ][stage]();
    const card = h(
      "div",
      { class: "lesson stack" },
      h(
        "div",
        { class: "lesson-head" },
        h("h3", null, isPaged ? `Step ${at + 1} of ${steps.length}` : stageNames[stage]),
        isPaged ? h("div", { class: "row" }, turn(-1, "Previous step", "back"), turn(1, "Next step", "next")) : h("span", { class: "badge warn" }, `Hint ${stage + 1} of 3`),
      ),
      h("div", { class: "prose" }, body),
      h("div", { class: "row lesson-foot" }, more ?? actions, button("Close", help.clear, { kind: "quiet" })),
    );
    help.show(card, {
      cells: stage === 1 ? [...cells, ...citations.flatMap((citation) => citation.cells)] : cells,
      keyCells: isLast ? changedCells(shown) : [],
      step: isLast ? steps[at] : undefined,
      // It stays while the player works on it, unless the fog has come back over it.
      lasts: fogStays(game, () => edits.some(([sheet, place, mark]) => markAt(game.work.marks, sheet, place) !== mark)),
    });
  }

  function ask() {
    return help.run("Looking for a hint…", fetchHint);
  }

  return () => (more?.isConnected ? more.click() : ask());
}

/** @param {Explained | null} explained */
function deductions(explained) {
  return explained?.steps.filter(({ technique }) => technique !== "given") ?? [];
}

/** @param {Game} game @param {() => boolean} isWanted */
function fogStays(game, isWanted) {
  const before = game.fogged;
  return () => [...game.fogged].every((cell) => before.has(cell)) && isWanted();
}

/**
 * Whether a digit differs from the solution. The hint itself may not notice, if it knows only some of the rules.
 * @param {Game} game
 */
function strays(game) {
  const wanted = game.grid.byCell(game.solution?.digits ?? []);
  return Object.entries(game.digits).some(([cell, digit]) => digit !== (wanted[cell] ?? digit));
}

/** @param {string[]} labels */
function citationList(labels) {
  const all = [...new Set(labels)];
  if (all.length === 0) return h("p", null, "It follows from what is already on the grid.");
  const rest = all.length > mostCited && h("li", null, `and ${all.length - mostCited} more`);
  return h(
    "ul",
    null,
    all.slice(0, mostCited).map((label) => h("li", null, capitalised(label))),
    rest,
  );
}

/** @param {Game} game @param {Explained | null} hint */
function whyNoHint({ fogged, puzzle, solution }, hint) {
  if (fogged.size > 0)
    return "No step follows from the clues that are wholly out of the fog. Look at those that run into it.";
  if (hint?.solved || hint?.ending === "solved") return "There is nothing left to fill in.";
  if (mayBeMisread(puzzle)) return `No step follows from the rules as read. ${misread}`;
  return hint?.ending === "ambiguous" ? ambiguity(solution) : "No hint was found in time.";
}

/**
 * Offers a digit from the solution, in the selected cell if that is empty.
 * @param {Game} game
 */
function revealButton(game) {
  const wanted = game.grid.byCell(game.solution?.digits ?? []);
  const filled = game.digits;
  const empty = Object.keys(wanted).filter((cell) => !(cell in filled) && wanted[cell] !== game.grid.blank);
  function reveal() {
    const cell =
      empty.find((each) => game.board.selection.has(each)) ?? empty.find((each) => !game.fogged.has(each)) ?? empty[0];
    game.make([["digit", cell, wanted[cell]]]);
    game.board.selection.set([cell]);
  }
  return empty.length > 0 && h("div", null, button("Give me a digit", reveal));
}
