// "Am I still on track?"

import { button, notice } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/text.js";
import { hedged, misread } from "./doubt.js";

/** @import { HelpPanel } from "./help-panel.js" */
/** @import { Game } from "./game.js" */

const mostNamed = 6;

/** @param {Game} game @param {HelpPanel} help */
export function checkTrack(game, help) {
  return help.run("Checking your moves…", async (signal) => showTrack(game, help, await fetchTrack(game, signal)));
}

/**
 * With moves counted as the player's history counts them.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export async function fetchTrack(game, signal) {
  // Pencil marks change no answer, so most moves need not be sent.
  const { moves } = game.work;
  const counts = (/** @type {string} */ sheet) => sheet === "digit" || sheet.startsWith("layer:");
  const states = game.work
    .history()
    .map((marks, done) => ({ marks, done }))
    .filter(({ done }) => done === 0 || moves[done - 1].some(([sheet]) => counts(sheet)));
  const answers = states.map(({ marks }) => game.answer(marks));
  const track = await game.backend.request("track", { ...game.text, answers }, { signal });
  return {
    ...track,
    mistakes: track.mistakes.map(({ since, cells }) => ({ since: states[since].done, cells })),
    last_right: track.last_right === null ? null : states[track.last_right].done,
  };
}

/** @param {Game} game @param {HelpPanel} help @param {Awaited<ReturnType<typeof fetchTrack>>} track */
export function showTrack(game, help, { state, known, mistakes, last_right: lastRight }) {
  if (state === "on") {
    const sure = game.solution?.decides ? "your digits match the setter's solution" : "there is no mistake so far";
    return help.show(known ? notice("good", `You are on track: ${sure}.`) : notice("warn", hedged(true, "nothing is wrong so far")));
  }
  if (state === "unsolvable") {
    const doubt = `The rules as read have no solution, so ${misread} Play on: you can still finish.`;
    return help.show(known ? notice("bad", "This puzzle has no solution.") : notice("warn", doubt));
  }

  const { done } = game.work;
  const [{ since }] = mistakes;
  const when = since === 0 ? "before the moves that can be undone" : since === done ? "in your last move" : `${done - since + 1} moves ago`;
  const finding = mistakes.length === 1 ? `one mark is wrong, made ${when}` : `${mistakes.length} marks are wrong, the first made ${when}`;
  const cells = [...new Set(mistakes.flatMap((mistake) => mistake.cells))];
  const tone = known ? "bad" : "warn";
  /** @param {boolean} isShown */
  function show(isShown) {
    const more = cells.length > mostNamed ? " and the other marked cells" : "";
    const actions = [
      lastRight !== null && button(`Undo ${plural(done - lastRight, "move")}`, () => goBack(lastRight)),
      !isShown && cells.length > 0 && button("Show me", () => show(true)),
    ];
    const words = hedged(!known, finding) + (isShown ? ` Look at ${cells.slice(0, mostNamed).join(", ")}${more}.` : "");
    help.show(notice(tone, h("p", null, words), h("div", { class: "row" }, actions)), { cells: isShown ? cells : [], tone });
  }
  /** @param {number} target */
  function goBack(target) {
    game.travel(target - game.work.done);
    help.show(notice("good", "This is the last point at which nothing was wrong. Redo brings your later moves back."), { cells });
  }
  show(false);
}
