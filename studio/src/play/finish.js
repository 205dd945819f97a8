// The finish check, which runs when the last digit goes in and whenever the player asks.

import { latest } from "../api/latest.js";
import { button, copyButton, notice } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { formatTime, plural } from "../ui/text.js";
import { answerOf, closingEdits } from "./answer.js";
import { complaintList, fetchComplaints } from "./complaints.js";
import { hedged, isInDoubt, mayBeMisread } from "./doubt.js";
import { checkTrack } from "./track.js";
import { edited, numbersOn } from "./work.js";

/** @import { Answer, Finish } from "../api/protocol.js" */
/** @import { Complaints } from "./complaints.js" */
/** @import { HelpPanel } from "./help-panel.js" */
/** @import { Game } from "./game.js" */

/**
 * Gives the functions that check: now, or only if the last digit is in.
 * @param {Game} game
 * @param {HelpPanel} help
 * @param {Complaints} complaints
 */
export function createFinish(game, help, complaints) {
  const { backend, grid, puzzle } = game;
  /** With every digit given, the drawing is all that there is to solve. */
  const isAllGiven = grid.cells.every((cell) => cell in game.givens);
  const mayBeBlank = new Set(puzzle.blanks.possible);

  /** A stored solution may leave some cells unchecked. */
  function emptyCells() {
    const entered = numbersOn(game.work.marks, "digit");
    const wanted = game.solution?.decides ? grid.byCell(game.solution.digits) : null;
    return grid.cells.filter((cell) => (!wanted || cell in wanted) && !(cell in entered) && !(cell in game.givens));
  }

  /** Whether every cell that needs a digit has one. */
  const mayBeFull = () => emptyCells().every((cell) => mayBeBlank.has(cell));

  /** @param {AbortSignal} signal */
  async function checkSoFar(signal) {
    const broken = await fetchComplaints(game, signal);
    complaints.show(broken);
    // Counting only what is on show, lest the number tell how many givens the fog hides.
    const left = game.fogged.size > 0 || mayBeBlank.size > 0 ? "" : ` ${plural(emptyCells().length, "cell")} to go.`;
    const rules = game.fogged.size > 0 ? "No rule that you can see" : mayBeMisread(puzzle) ? "No rule as Ninefold read it" : "No rule";
    help.show(broken.length === 0 && notice("info", `${rules} is broken so far.${left}`));
  }

  /**
   * The verdict, with the empty cells taken as blank, and that on the drawing if only it is wrong.
   * @param {AbortSignal} signal
   */
  async function verdict(signal) {
    /** @param {Answer} answer */
    const judge = (answer) => backend.request("finish", { ...game.text, answer }, { signal });
    const { marks } = game.work;
    const closed = isAllGiven ? edited(marks, closingEdits(grid, puzzle.layers, marks)) : marks;
    const blanks = Object.fromEntries(emptyCells().map((cell) => [cell, grid.blank]));
    const answer = answerOf(grid, puzzle.layers, { marks: closed, givens: { ...game.givens, ...blanks } });
    const whole = await judge(answer);
    // The digits decide. A stray line or a shading used for notes is mentioned, but spoils nothing.
    const mayBeNotes = whole.state === "wrong" && !isAllGiven && Object.keys(answer.layers).length > 0;
    return mayBeNotes ? { finish: await judge({ digits: answer.digits }), drawing: whole } : { finish: whole, drawing: null };
  }

  /** @param {AbortSignal} signal */
  async function checkAll(signal) {
    const { finish, drawing } = await verdict(signal);
    // Empty cells that will not do as blanks are cells still to fill in.
    if (finish.state === "incomplete" || (finish.state === "wrong" && emptyCells().length > 0)) return checkSoFar(signal);
    const isDoubtful = isInDoubt(puzzle);
    if (finish.state !== "wrong" || (isDoubtful && game.solved)) return accept(finish, drawing);
    complaints.show(game.fogged.size > 0 ? await fetchComplaints(game, signal) : finish.broken);
    const actions = [
      button("Find my mistake", () => checkTrack(game, help)),
      isDoubtful && button("Finish anyway", () => accept(finish, null)),
    ];
    const words = h("p", null, hedged(isDoubtful, "that is not the solution"));
    help.show(notice(isDoubtful ? "warn" : "bad", words, h("div", { class: "row" }, actions)));
  }

  /** @param {Finish} finish @param {Finish | null} drawing the verdict on the player's drawing, if that is wrong */
  function accept(finish, drawing) {
    const isNews = !game.solved;
    game.solved = true;
    game.refresh();
    game.tell("record");
    help.show(notice("good", h("p", null, finish.state === "solved" ? "Solved." : "Finished."), codeRow(finish.code)));
    if (isNews) celebrate(game, finish, drawing);
  }

  const check = () => help.run("Checking…", mayBeFull() ? checkAll : checkSoFar);

  /** With cells still empty, any digit may be the last. Only a solution is worth a word. */
  async function checkQuietly() {
    const signal = quiet.next();
    // A failure shows when the player asks for a check.
    const found = await verdict(signal).catch(() => null);
    if (found && !signal.aborted && !game.solved && ["solved", "unverified"].includes(found.finish.state)) accept(found.finish, found.drawing);
  }

  const quiet = latest();
  game.signal.addEventListener("abort", quiet.abort);
  const digits = () => String(game.answer().digits);
  let checked = "";
  function checkIfFull() {
    if (checked === digits()) return;
    quiet.abort();
    checked = !isAllGiven && mayBeFull() ? digits() : "";
    if (checked) void (emptyCells().length > 0 ? checkQuietly() : check());
  }
  game.on("answer", checkIfFull);
  game.onReconnect(() => {
    checked = "";
    checkIfFull();
  });
  return { check, checkIfFull };
}

/**
 * @param {Game} game
 * @param {Finish} finish
 * @param {Finish | null} drawing the verdict on the player's drawing, if that is wrong
 */
function celebrate({ puzzle, clock }, { state, code }, drawing) {
  const tiles = Array.from({ length: 9 }, (_, index) => h("span", { style: { "--turn": String(index) } }));
  const unverified = hedged(true, `your answer is ${state === "wrong" ? "wrong" : "right"}`);
  const close = button("Done", () => dialog.close(), { kind: "primary" });
  const dialog = openDialog({
    title: state === "solved" ? "Solved" : state === "wrong" ? "Finished" : "Finished, as far as Ninefold can tell",
    body: h(
      "div",
      { class: "celebration stack" },
      h("div", { class: "tiles", "aria-hidden": "true" }, tiles),
      h(
        "p",
        null,
        "You finished ",
        h("strong", null, puzzle.title ?? "the puzzle"),
        " in ",
        h("strong", null, formatTime(clock.seconds)),
        ".",
      ),
      state !== "solved" && notice("warn", `${unverified} It has no stored solution to compare with.`),
      drawing &&
        notice(
          "info",
          h("p", null, "Your digits are right, though your other marks do not fit them."),
          complaintList(drawing.broken),
        ),
      codeRow(code),
    ),
    actions: [close],
  });
}

/** @param {string | null} code */
function codeRow(code) {
  if (code === null) return null;
  const label = h("small", { class: "muted" }, "Solution code");
  return h(
    "div",
    { class: "code-row" },
    h("div", null, label, h("output", { "aria-label": "Solution code" }, code)),
    copyButton("Copy", () => code),
  );
}
