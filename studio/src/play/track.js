// "Am I still on track?"

import { button, notice } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/text.js";

/** @import { Desk } from "./desk.js" */
/** @import { Game } from "./game.js" */

/** @param {Game} game @param {Desk} desk */
export function checkTrack(game, desk) {
  return desk.run("Checking your moves…", (signal) => showTrack(game, desk, signal));
}

/** @param {Game} game @param {Desk} desk @param {AbortSignal} signal */
export async function showTrack(game, desk, signal) {
  // Pencil marks change no answer, so most moves need not be sent.
  const { moves } = game.work;
  const counts = (/** @type {string} */ sheet) => sheet === "digit" || sheet.startsWith("layer:");
  const states = game.work
    .history()
    .map((marks, done) => ({ marks, done }))
    .filter(({ done }) => done === 0 || moves[done - 1].some(([sheet]) => counts(sheet)));
  const answers = states.map(({ marks }) => game.answer(marks));
  const { wrong, known, cells } = await game.backend.request("track", { ...game.text, answers }, { signal });

  if (wrong === null) {
    const unsure =
      "Nothing is wrong by the rules that Ninefold can read. It cannot judge the others, as the puzzle has no stored solution.";
    const sure =
      game.puzzle.unread.length > 0 ? "your digits match the setter's solution" : "there is no mistake so far";
    return desk.show(known ? notice("good", `You are on track: ${sure}.`) : notice("warn", unsure));
  }
  const { done } = states[wrong];
  if (done === 0) {
    const isBlank = [...states[0].marks].every(([sheet, marks]) => !counts(sheet) || marks.size === 0);
    return desk.show(
      notice(
        "bad",
        isBlank ? "This puzzle has no solution." : "The mistake is older than the moves that can be undone.",
      ),
    );
  }

  const ago = game.work.done - done;
  const when = ago === 0 ? "Your last move was wrong." : `You went wrong ${plural(ago + 1, "move")} ago.`;
  /** @param {boolean} isShown */
  function show(isShown) {
    const where = isShown ? ` It was in ${cells.slice(0, 6).join(", ")}${cells.length > 6 ? " and more" : ""}.` : "";
    const actions = [
      button("Go back to it", goBack),
      !isShown && cells.length > 0 && button("Show me", () => show(true)),
    ];
    desk.show(notice("bad", h("p", null, when + where), h("div", { class: "row" }, actions)), {
      cells: isShown ? cells : [],
      tone: "bad",
    });
  }
  function goBack() {
    game.travel(done - 1 - game.work.done);
    desk.show(notice("good", "You are back on track, just before the wrong move. Redo brings your later moves back."), {
      cells,
    });
  }
  show(false);
}
