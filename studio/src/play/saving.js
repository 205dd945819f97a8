// Keeps a game and its saved progress in step.

import { button, notice } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { messageOf } from "../ui/text.js";
import { report } from "../ui/toast.js";
import { UnreadableProgress, progressKey, readProgress, writeProgress } from "./progress.js";

/** @import { Game } from "./game.js" */

/** How often the time alone is saved. */
const intervalMs = 15_000;

/**
 * Loads the game's progress, and saves it from then on. Gives an element that says so whenever it cannot.
 * @param {Game} game
 */
export async function keepProgress(game) {
  const { backend, puzzle, signal } = game;
  const key = progressKey(puzzle.key);
  const warning = h("div", { class: "play-warning", role: "alert" });
  let isBarred = false;
  /** When the progress that we hold was saved. Zero until there is any. */
  let updated = 0;
  let saved = { marks: game.work.marks, done: game.work.done };
  /** The same puzzle may be open in another window. Only the one in use saves its time, lest it undo the other's moves. */
  let isInUse = true;

  async function load() {
    const stored = await backend.store.get(key);
    if (stored === null) return;
    try {
      const progress = readProgress(stored);
      if (progress.updated <= updated) return;
      updated = progress.updated;
      saved = { marks: progress.work.marks, done: progress.work.done };
      Object.assign(game, { work: progress.work, solved: progress.solved, codes: progress.codes });
      game.clock.seconds = progress.seconds;
      game.refresh();
    } catch (error) {
      if (!(error instanceof UnreadableProgress)) throw error;
      isBarred = true;
      const replace = !error.isNewer && h("div", null, button("Replace it", unbar));
      fill(
        warning,
        notice("warn", h("p", null, `${error.message} It is left as it is, so what you do now is not saved.`), replace),
      );
    }
  }

  function unbar() {
    isBarred = false;
    save();
  }

  function save() {
    if (isBarred) return;
    const { text, work, solved, codes, clock } = game;
    updated = Math.max(Date.now(), updated + 1);
    saved = { marks: work.marks, done: work.done };
    const { title, author } = puzzle;
    backend.store
      .set(
        key,
        writeProgress({ title, author, ...text, seconds: Math.floor(clock.seconds), solved, updated, codes, work }),
      )
      .then(
        () => isBarred || fill(warning),
        (error) => fill(warning, notice("bad", `Your progress could not be saved. ${messageOf(error)}`)),
      );
  }

  function saveTime() {
    if (updated > 0 && isInUse && !game.solved) save();
  }

  function leave() {
    saveTime();
    isInUse = false;
  }

  async function resume() {
    if (backend.connection.online) await load().catch(report);
    isInUse = true;
  }

  await load();
  signal.throwIfAborted();
  game.on("marks", () => (saved.marks !== game.work.marks || saved.done !== game.work.done) && save());
  game.on("record", save);
  game.on("mode", saveTime);
  const ticking = setInterval(() => game.paused || saveTime(), intervalMs);
  for (const event of ["blur", "pagehide"]) addEventListener(event, leave, { signal });
  addEventListener("focus", resume, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(ticking);
    leave();
  });
  return warning;
}
