import { menuButton } from "../ui/menu.js";
import { readPreference, writePreference } from "./preferences.js";

/** @import { Backend } from "../api/backend.js" */

const themes = /** @type {const} */ ([
  { id: "light", label: "Light", icon: "sun" },
  { id: "dark", label: "Dark", icon: "moon" },
  { id: "auto", label: "Follow the system", icon: "auto" },
]);

/**
 * Applies the stored theme, and gives the button that changes it.
 * @param {Backend} backend
 */
export async function themeButton(backend) {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  let chosen = await readPreference(backend, "theme", /** @type {string} */ ("auto"));

  function apply() {
    const isDark = chosen === "dark" || (chosen !== "light" && systemIsDark.matches);
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
  }

  /** @param {string} id */
  function choose(id) {
    chosen = id;
    writePreference(backend, "theme", id);
    apply();
  }

  apply();
  systemIsDark.addEventListener("change", apply);
  return menuButton(
    "Theme",
    () => themes.map(({ id, label, icon }) => ({ label, icon: id === chosen ? "check" : icon, run: () => choose(id) })),
    { icon: "auto", iconOnly: true, kind: "quiet" },
  );
}
