// Play: puts its parts together round one puzzle.

import { ConnectionError } from "../api/errors.js";
import { button } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { fill, focusQuietly, h } from "../ui/dom.js";
import { menuButton } from "../ui/menu.js";
import { located } from "../ui/text.js";
import { report, toast } from "../ui/toast.js";
import { createAids } from "./aids.js";
import { createComplaints } from "./complaints.js";
import { createHelpPanel } from "./help-panel.js";
import { hedged, mayBeMisread } from "./doubt.js";
import { createFinish } from "./finish.js";
import { Game } from "./game.js";
import { PlayerInput } from "./input.js";
import { createHints } from "./hints.js";
import { showKeyHelp } from "./key-help.js";
import { listenToKeys } from "./keys.js";
import { layOut } from "./layout.js";
import { createPad } from "./pad.js";
import { rulesPanel } from "./rules.js";
import { keepProgress } from "./saving.js";
import { createTimer } from "./timer.js";
import { checkTrack } from "./track.js";
import { offerWalk } from "./walk.js";

/** @import { Backend } from "../api/backend.js" */
/** @import { Puzzle } from "../api/protocol.js" */
/** @import { MenuItem } from "../ui/menu.js" */
/** @import { MarkEdit } from "./work.js" */

/**
 * @typedef {object} PlayOptions
 * @property {Backend} backend
 * @property {string} source
 * @property {string | null} [file]
 * @property {boolean} [saved] False for a trial, which neither loads nor saves progress.
 * @property {string | null} [chosen] The key of the saved game to go on with, if not the latest.
 * @property {boolean} [isNew] The puzzle is kept nowhere yet.
 * @property {HTMLElement} [bar] Where the title, the timer and the menu go. Without one, Play has a bar of its own.
 * @property {MenuItem[]} [menu] More items for the menu.
 * @property {(title: string) => void} [setTitle]
 * @property {AbortSignal} [signal]
 */

/**
 * Plays a puzzle in `root`, which needs a definite height. Gives the function that ends it.
 * @param {HTMLElement} root
 * @param {PlayOptions} options
 */
export async function mountPlay(root, options) {
  const { backend, source, file, saved = true } = options;
  const ending = new AbortController();
  const signal = AbortSignal.any([ending.signal, ...(options.signal ? [options.signal] : [])]);
  const text = { source, ...(file ? { file } : {}) };
  const game = new Game(backend, text, await describe(backend, text, signal), signal);
  const { board, puzzle } = game;
  const warning = saved && (await keepProgress(game, options));
  const complaints = await createComplaints(game);
  signal.throwIfAborted();

  const input = new PlayerInput(game);
  const timer = createTimer(game);
  const help = createHelpPanel(game, () => layout.showHelp());
  const { check, checkIfFull } = createFinish(game, help, complaints);
  const hint = createHints(game, help);
  const track = () => checkTrack(game, help);
  const keyHelp = () => showKeyHelp(input.tools);
  const offers = h(
    "div",
    { class: "offers" },
    button("Hint", hint, { icon: "hint", title: "Hint (H)" }),
    button("Am I still on track?", track, { icon: "compass", title: "Am I still on track? (T)" }),
    button("Walk-through", () => offerWalk(game, help), { icon: "steps" }),
  );
  const layout = layOut(
    {
      stage: h("div", { class: "stage" }, board.element, timer.curtain),
      pad: createPad(game, input, check),
      complaints: complaints.element,
      help: h("div", { class: "help" }, offers, help.element, complaints.toggle),
      rules: rulesPanel(game),
      aids: puzzle.aids.length > 0 ? createAids(game) : null,
    },
    signal,
  );

  const title = puzzle.title ?? "Untitled puzzle";
  /** @type {() => (MenuItem | null)[]} */
  const items = () => [
    { label: "Start again", icon: "restart", run: () => restart(game), disabled: game.isLocked },
    { label: "Keyboard", icon: "keyboard", run: keyHelp },
    ...(options.menu?.length ? [null, ...options.menu] : []),
  ];
  const bar = options.bar ?? h("div", { class: "play-bar" });
  fill(
    bar,
    h("span", { class: "play-title" }, title),
    timer.element,
    menuButton("More", items, { icon: "more", iconOnly: true, kind: "quiet" }),
  );
  const element = h("div", { class: "play" }, !options.bar && bar, warning, layout.element);
  game.on("mode", () => {
    element.classList.toggle("paused", game.paused);
    element.classList.toggle("walking", game.walking);
  });
  fill(root, element);
  options.setTitle?.(title);
  listenToKeys(element, game, input, { enter: check, h: hint, t: track, "?": keyHelp });
  focusQuietly(board.element);
  checkIfFull();

  const learn = () => game.solution === undefined && learnSolution(game).then(checkIfFull);
  void learn();
  game.onReconnect(learn);
  return () => ending.abort();
}

/**
 * @param {Backend} backend
 * @param {Puzzle} text
 * @param {AbortSignal} signal
 */
async function describe(backend, text, signal) {
  const { puzzle, template, diagnostics } = await backend.request("inspect", text, { signal });
  if (template) throw new Error("This is a template, with clues still to be chosen. Generate a puzzle from it first.");
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (puzzle && errors.length === 0) return puzzle;
  const lines = errors.slice(0, 3).map((error) => located(error, text.source));
  throw new Error(lines.join("\n"));
}

/** @param {Game} game */
async function learnSolution(game) {
  try {
    await game.fetchSolution(game.signal);
  } catch (error) {
    if (!(error instanceof ConnectionError)) report(error);
    return;
  }
  if (game.puzzle.fog && !game.solution)
    toast(`${hedged(mayBeMisread(game.puzzle), "there is no single solution")} Any digit clears the fog.`, { kind: "warn" });
}

/** @param {Game} game */
async function restart(game) {
  const text = "This clears the grid and sets the timer to zero. Undo brings your marks back.";
  if (!(await confirm({ title: "Start again?", text, accept: "Start again" }))) return;
  game.solved = false;
  game.clock.seconds = 0;
  game.work.make(
    [...game.work.marks].flatMap(([sheet, marks]) =>
      [...marks.keys()].map((place) => /** @type {MarkEdit} */ ([sheet, place, null])),
    ),
  );
  game.refresh();
  game.tell("record");
}
