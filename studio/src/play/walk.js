// The walk-through: the explained path, played on the grid in place of the player's work, which is kept as it is.

import { button, notice } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { isInDoubt, mayBeMisread, misread } from "./doubt.js";
import { isForPlay } from "./keys.js";
import { paintPosition } from "./paint.js";
import { replay } from "./replay.js";
import { ambiguity, cellsToLookAt, changedCells, stepWords } from "./steps.js";

/** @import { Explained } from "../api/protocol.js" */
/** @import { HelpPanel } from "./help-panel.js" */
/** @import { Game } from "./game.js" */

/** @param {Game} game @param {HelpPanel} help */
export async function offerWalk(game, help) {
  const text = `It shows the solution step by step${game.fogged.size > 0 ? ", with the fog lifted" : ""}. Your own work is kept.`;
  if (!game.solved && !(await confirm({ title: "Walk through the solution?", text, accept: "Show it" }))) return;
  await help.run("Working out the steps…", async (signal) => {
    const solution = (await game.fetchSolution(signal))?.digits;
    const explanation = await game.backend.request("explain", { ...game.text, solution }, { signal });
    if (explanation.steps.length > 0) walk(game, help, explanation);
    else help.show(notice("info", endingWords(game, explanation)));
  });
}

/** @param {Game} game @param {HelpPanel} help @param {Explained} explanation */
function walk(game, help, explanation) {
  const { steps } = explanation;
  const states = replay(game.grid, game.puzzle, steps);
  const last = steps.length - 1;
  const over = new AbortController();
  let at = 0;
  /** @type {number | null} */
  let timer = null;

  const heading = h("h3");
  const words = h("div", { class: "prose" });
  const slider = h("input", { type: "range", min: 1, max: steps.length, "aria-label": "Step" });
  slider.addEventListener("input", () => jump(slider.valueAsNumber - 1));
  const auto = button("Play the steps", () => setPlaying(timer === null), { icon: "play", iconOnly: true });
  const next = button("Next step", () => jump(at + 1), { icon: "next", iconOnly: true, kind: "primary" });
  const keys = steps.flatMap(({ role }, index) => (role === "break-in" || role === "key" ? [index] : []));
  const keyList = h(
    "details",
    { class: "key-steps" },
    h("summary", null, "Key steps"),
    h("ul", null, keys.map((index) => h("li", null, button(`${index + 1}. ${steps[index].finding}`, () => {
      keyList.open = false;
      jump(index);
    }, { kind: "quiet" })))),
  );
  const pastRoutine = () => steps.findIndex(({ role }, index) => index > at && role !== "routine");
  const skip = button("Skip routine steps", () => jump(pastRoutine() < 0 ? last : pastRoutine()), { kind: "quiet" });
  const controls = [
    button("First step", () => jump(0), { icon: "first", iconOnly: true }),
    button("Previous step", () => jump(at - 1), { icon: "back", iconOnly: true }),
    auto,
    next,
    button("Last step", () => jump(last), { icon: "last", iconOnly: true }),
  ];

  /** @param {number} index */
  function show(index) {
    at = Math.min(Math.max(index, 0), last);
    const step = steps[at];
    slider.value = String(at + 1);
    heading.textContent = `Step ${at + 1} of ${steps.length}`;
    const ending = at === last && notice(explanation.solved ? "good" : "info", endingWords(game, explanation));
    const role = keys.includes(at) && h("span", { class: "badge warn" }, step.role === "key" ? "key step" : "break-in");
    fill(words, h("p", { class: "row" }, h("span", { class: "badge" }, step.technique), role), stepWords(step), ending);
    skip.hidden = steps[at + 1]?.role !== "routine";
    const position = { marks: states[at], givens: game.givens };
    paintPosition(game, position, new Set());
    help.point({ cells: cellsToLookAt([step]), keyCells: changedCells([step]), step, position });
    help.scrollToStart();
  }

  /** @param {number} index */
  function jump(index) {
    setPlaying(false);
    show(index);
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    if (timer !== null) clearTimeout(timer);
    const readingMs = Math.min(1200 + 25 * steps[at].text.length, 7000);
    const advance = () => {
      show(at + 1);
      setPlaying(!game.paused);
    };
    timer = isPlaying && at < last ? setTimeout(advance, readingMs) : null;
    auto.setAttribute("aria-pressed", String(timer !== null));
    fill(auto, icon(timer === null ? "play" : "pause"));
  }

  function leave() {
    setPlaying(false);
    over.abort();
    game.setMode({ walking: false });
    help.clear();
    game.board.element.focus();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const moves = {
      ArrowRight: () => jump(at + 1),
      ArrowLeft: () => jump(at - 1),
      Home: () => jump(0),
      End: () => jump(last),
      Escape: leave,
    };
    const move = Object.entries(moves).find(([key]) => key === event.key)?.[1];
    const isMeant = isForPlay(help.element, event) || (event.target === slider && move === leave);
    if (!move || game.paused || !isMeant) return;
    event.preventDefault();
    move();
  }

  game.board.selection.clear();
  game.setMode({ walking: true });
  game.signal.addEventListener("abort", () => setPlaying(false), { signal: over.signal });
  document.addEventListener("keydown", onKey, { signal: AbortSignal.any([over.signal, game.signal]) });
  help.show(
    h(
      "div",
      { class: "lesson stack" },
      h("div", { class: "lesson-head" }, heading, button("Back to my grid", leave)),
      h("div", { class: "actions" }, controls),
      slider,
      keys.length > 0 && keyList,
      words,
      skip,
    ),
  );
  show(0);
  next.focus({ preventScroll: true });
}

/** @param {Game} game @param {Explained} explanation */
function endingWords({ puzzle, solution }, { solved, ending, difficulty }) {
  const grade = `Its difficulty is ${difficulty.toFixed(1)} out of 10.`;
  if (solved) return isInDoubt(puzzle) ? `That solves it by the rules as read. ${misread} ${grade}` : `That solves it. ${grade}`;
  if (mayBeMisread(puzzle)) return `That is as far as the rules as read will go. ${misread}`;
  if (ending === "contradiction") return "The clues contradict each other: this puzzle has no solution.";
  return ending === "ambiguous" ? ambiguity(solution) : "The search stopped here.";
}
