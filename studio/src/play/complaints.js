// Live checking: after each move, the rules that are broken, in their own words.

import { ConnectionError } from "../api/errors.js";
import { latest } from "../api/latest.js";
import { readPreference, writePreference } from "../app/preferences.js";
import { highlight } from "../board/overlays.js";
import { notice, toggle } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { sentence } from "../ui/text.js";
import { report } from "../ui/toast.js";
import { isInDoubt, misread } from "./doubt.js";
import { fairComplaints } from "./fog.js";
import { visiblePuzzle } from "./visible-puzzle.js";

/** @import { Breach } from "../api/protocol.js" */
/** @import { Game } from "./game.js" */

/** @typedef {Awaited<ReturnType<typeof createComplaints>>} Complaints */

const mostListed = 3;

/** @param {Game} game */
export async function createComplaints(game) {
  const { backend, board } = game;
  const element = h("div", { class: "complaints", role: "status", "aria-label": "Broken rules" });
  const caveat = isInDoubt(game.puzzle) && h("p", { class: "muted" }, misread);
  const requests = latest();
  let isLive = await readPreference(backend, "live-check", /** @type {boolean} */ (true));
  /** @type {Breach[]} */
  let shown = [];

  /** @param {Breach[]} broken */
  function show(broken) {
    const isSame = JSON.stringify(broken) === JSON.stringify(shown);
    shown = broken;
    board.paint(
      "complaints",
      "under",
      !game.walking &&
        highlight(
          game.grid,
          broken.flatMap(({ cells }) => cells),
          "bad",
        ),
    );
    element.hidden = game.isLocked;
    // Left alone if nothing is new, so that a screen reader does not say it all again.
    if (!isSame) fill(element, broken.length > 0 && notice("bad", complaintList(broken), caveat));
  }

  async function check() {
    const signal = requests.next();
    if (!isLive) return show([]);
    try {
      show(await fetchComplaints(game, signal));
    } catch (error) {
      if (signal.aborted) return;
      show([]);
      if (!(error instanceof ConnectionError)) report(error);
    }
  }

  /** @param {boolean} isOn */
  function setLive(isOn) {
    isLive = isOn;
    writePreference(backend, "live-check", isOn);
    void check();
  }

  game.on("answer", check);
  game.on("mode", () => show(shown));
  game.onReconnect(check);
  game.signal.addEventListener("abort", requests.abort);
  void check();

  return {
    element,
    toggle: toggle("Check the rules as I go", isLive, setLive),
    /**
     * Shows what another check found, until the next move.
     * @param {Breach[]} broken
     */
    show(broken) {
      requests.abort();
      show(broken);
    },
  };
}

/**
 * What is broken, as far as that can be said without giving away what is under the fog.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export async function fetchComplaints(game, signal) {
  const { fogged, digits } = game;
  const visible = await visiblePuzzle(game, signal);
  const { broken } = await game.backend.request("check", visible?.request ?? { ...game.text, answer: game.answer() }, { signal });
  // With the hidden clues still in, only a repeat is sure not to rest on one.
  return fairComplaints(broken, visible?.puzzle ?? game.puzzle, visible ? fogged : new Set(game.grid.all), digits);
}

/** @param {Breach[]} broken */
export function complaintList(broken) {
  const messages = [...new Set(broken.map(({ message }) => sentence(message)))];
  const lines = messages.map((message) => h("p", null, message));
  if (lines.length <= mostListed + 1) return lines;
  return [
    ...lines.slice(0, mostListed),
    h("details", null, h("summary", null, `${lines.length - mostListed} more`), lines.slice(mostListed)),
  ];
}
