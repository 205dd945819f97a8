// Where Play's parts go. A wide window has the rules on the left and help under the keypad; a narrow one has both as tabs.

import { fill, h } from "../ui/dom.js";
import { tabs } from "../ui/tabs.js";

/** Narrower than this, the parts are in tabs. styles/play.css goes by the class that it sets. */
const wideQuery = "(min-width: 1100px)";

/**
 * @param {Record<"stage" | "pad" | "complaints" | "help" | "rules", HTMLElement> & {aids: HTMLElement | null}} parts
 * @param {AbortSignal} signal
 */
export function layOut({ stage, pad, complaints, help, rules, aids }, signal) {
  const side = h("div", { class: "play-side" });
  const reference = h("div", { class: "play-reference card" });
  const element = h("div", { class: "play-layout" }, stage, side);
  const wide = matchMedia(wideQuery);
  let showHelp = () => {};

  function arrange() {
    const isWide = wide.matches;
    const pages = tabs("About the puzzle", [
      { id: "rules", label: "Rules", icon: "list", panel: rules },
      ...(isWide ? [] : [{ id: "help", label: "Help", icon: /** @type {const} */ ("hint"), panel: help }]),
      ...(aids ? [{ id: "aids", label: "Aids", icon: /** @type {const} */ ("eye"), panel: aids }] : []),
    ]);
    element.classList.toggle("wide", isWide);
    fill(reference, pages.element);
    if (isWide) {
      fill(side, pad, h("div", { class: "play-help card" }, help, complaints));
      element.append(reference);
    } else fill(side, pad, complaints, reference);
    showHelp = () => void (isWide || pages.select("help"));
  }

  wide.addEventListener("change", arrange, { signal });
  arrange();
  return { element, showHelp: () => showHelp() };
}
