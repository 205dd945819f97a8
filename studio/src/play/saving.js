// Keeps a game and its saved progress in step.

import { freshName, siblingOf } from "../api/revisions.js";
import { button, notice } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { banner } from "../ui/notices.js";
import { ago, formatTime, messageOf, plural } from "../ui/text.js";
import { report } from "../ui/toast.js";
import { progressKey, savedGames, writeProgress } from "./progress.js";

/** @import { Entry } from "../api/store.js" */
/** @import { Game } from "./game.js" */
/** @import { SavedGame } from "./progress.js" */

/** How often the time alone is saved. */
const intervalMs = 15_000;

/**
 * Loads the game's progress, and saves it from then on. Gives an element that tells of failures and of other games.
 * @param {Game} game
 * @param {{chosen?: string | null, isNew?: boolean}} options `chosen` is the key of the saved game to go on with, if not
 *   the latest. A new puzzle exists nowhere else, so it is saved before any move.
 */
export async function keepProgress(game, { chosen, isNew }) {
  const { backend, puzzle, signal } = game;
  const family = progressKey(puzzle.key);
  const [failure, others] = [h("div"), h("div")];
  /** The keys of the other games that the player has been told of and has let be. @type {Set<string>} */
  const passed = new Set();
  const workNow = () => [game.work.marks, game.work.done, game.solved, game.codes];
  /** @type {Entry} */
  let entry;
  let saved = workNow();

  /** @param {Pick<SavedGame, "key" | "value" | "progress">} held */
  function load({ key, value, progress }) {
    entry = backend.store.take({ key, value }, catchUp);
    if (!progress) return;
    Object.assign(game, { work: progress.work, solved: progress.solved, codes: progress.codes });
    game.clock.seconds = progress.seconds;
    saved = workNow();
    game.refresh();
  }

  /** @param {boolean} [isForced] */
  function save(isForced) {
    const { text, work, solved, codes, clock } = game;
    const seconds = Math.floor(clock.seconds);
    const isWork = isForced || workNow().some((part, index) => part !== saved[index]);
    if (!isWork && seconds === entry.value?.seconds) return;
    saved = workNow();
    const { title, author } = puzzle;
    (isWork ? entry.write(writeProgress({ title, author, ...text, seconds, solved, codes, work })) : entry.touch({ seconds })).then(
      () => fill(failure),
      (error) => fill(failure, notice("bad", `Your progress could not be saved. ${messageOf(error)}`)),
    );
  }

  /** Follows what other windows have made of this game, unless there are moves here that they have not built on. */
  async function catchUp() {
    if (!backend.connection.online) return;
    const before = saved;
    const games = await savedGames(backend, family).catch(report);
    if (!games || signal.aborted) return;
    const own = games.find(({ key }) => key === entry.key);
    if (own?.progress && saved === before && !entry.hasSeen(own.value)) load(own);
    showOthers(games);
  }

  /** @param {SavedGame[]} games */
  function showOthers(games) {
    fill(others, games.filter(({ key }) => key !== entry.key && !passed.has(key)).map(offer));
  }

  /** @param {SavedGame} other */
  function offer(other) {
    const { progress, fault } = other;
    /** @type {(label: string, run: () => unknown) => HTMLElement} */
    const choice = (label, run) => button(label, () => Promise.resolve(run()).then(catchUp, report));
    async function remove() {
      const question = { title: "Delete the other game?", text: "This cannot be undone.", accept: "Delete", danger: true };
      if (await confirm(question)) await backend.store.remove(other);
    }
    function take() {
      save();
      load(other);
    }
    const about = progress && `${plural(progress.work.done, "move")} in ${formatTime(progress.seconds)}, ${ago(other.value.updated)}`;
    return banner(
      fault ? `${fault.message} It is left as it is.` : `Another window made other moves, which are kept as a second game: ${about}.`,
      progress && choice("Switch to it", take),
      !fault?.isNewer && choice("Delete it", remove),
      button("OK", (event) => {
        passed.add(other.key);
        /** @type {HTMLElement} */ (event.currentTarget).closest(".banner")?.remove();
      }),
    );
  }

  const games = await savedGames(backend, family);
  signal.throwIfAborted();
  const playable = games.filter(({ progress }) => progress);
  const free = games.some(({ key }) => key === family) ? siblingOf(family, freshName()) : family;
  load(playable.find(({ key }) => key === chosen) ?? playable[0] ?? { key: free, value: null });
  showOthers(games);
  if (isNew && playable.length === 0) save(true);

  for (const topic of /** @type {const} */ (["marks", "record", "mode"])) game.on(topic, save);
  const ticking = setInterval(save, intervalMs);
  for (const event of ["blur", "pagehide"]) addEventListener(event, () => save(), { signal });
  addEventListener("focus", catchUp, { signal });
  game.onReconnect(catchUp);
  signal.addEventListener("abort", () => {
    clearInterval(ticking);
    save();
  });
  return h("div", { class: "play-warning", role: "alert" }, failure, others);
}
