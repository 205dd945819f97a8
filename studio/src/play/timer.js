import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { formatTime } from "../ui/text.js";

/** @import { Game } from "./game.js" */

/**
 * The time with its pause button, and the curtain that covers the grid during a pause. The clock also stops while the
 * page is out of sight.
 * @param {Game} game
 */
export function createTimer(game) {
  const time = h("span", { class: "time", role: "timer", "aria-label": "Time taken" });
  const pause = button("Pause", () => setPaused(!game.paused), { icon: "pause", iconOnly: true, kind: "quiet" });
  const resume = button("Resume", () => setPaused(false), { icon: "play", kind: "primary" });
  const curtain = h("div", { class: "curtain stack" }, h("h2", null, "Paused"), resume);

  /** @param {boolean} paused */
  function setPaused(paused) {
    game.setMode({ paused });
    (paused ? resume : game.board.element).focus();
  }

  function update() {
    game.clock.run(!game.solved && !game.paused && !document.hidden);
    const text = formatTime(game.clock.seconds);
    if (time.textContent !== text) time.textContent = text;
    time.classList.toggle("solved", game.solved);
    pause.hidden = game.solved;
    pause.setAttribute("aria-pressed", String(game.paused));
    curtain.hidden = !game.paused;
  }

  const ticking = setInterval(update, 250);
  game.signal.addEventListener("abort", () => clearInterval(ticking));
  document.addEventListener("visibilitychange", update, { signal: game.signal });
  game.on("mode", update);
  game.on("record", update);
  update();
  return { element: h("div", { class: "timer" }, time, pause), curtain };
}
