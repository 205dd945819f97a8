// The studio's entry point: it shows the screen that the address names.

import { connect } from "../api/connect.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { parseRoute } from "./context.js";
import { failureScreen, mountShell, setTitle, waitingScreen } from "./shell.js";

/** @import { About } from "../api/protocol.js" */
/** @import { Context, Screen } from "./context.js" */

/** @type {Map<string, () => Promise<Screen>>} */
const screens = new Map();
screens.set("", () => import("../start/start.js"));
screens.set("play", () => import("../play/screen.js"));
screens.set("set", () => import("../set/set.js"));

const backend = await connect();
const shell = await mountShell(backend, "#/");
/** @type {About | undefined} */
let about;
let visit = new AbortController();
/** The last screen may still be putting its work away. @type {unknown} */
let leaving;

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  await leaving;
  if (signal.aborted) return;
  const { root, header } = shell.clear();
  setTitle("");
  fill(root, waitingScreen("Opening…"));
  try {
    const route = parseRoute(location.hash);
    const load = screens.get(route.screen);
    if (!load) throw new Error("The studio has no page at this address.");
    const screen = await load();
    about ??= await backend.request("about", {});
    signal.throwIfAborted();
    const unmount = await screen.mount(root, {
      backend,
      about,
      route,
      navigate,
      replaceAddress,
      setTitle,
      header,
      signal,
    });
    if (signal.aborted) unmount?.();
    else signal.addEventListener("abort", () => (leaving = unmount?.()));
  } catch (error) {
    const home = h("a", { class: "button primary", href: "#/" }, "Go to the start page");
    fill(
      root,
      failureScreen(
        error,
        button("Try again", () => location.reload()),
        home,
      ),
    );
  }
}

/** @type {Context["navigate"]} */
function navigate(hash, { replace } = {}) {
  if (replace || hash === location.hash) history.replaceState(null, "", hash);
  else history.pushState(null, "", hash);
  void show();
}

/** @type {Context["replaceAddress"]} */
function replaceAddress(hash, state = null) {
  history.replaceState(state, "", hash);
}

addEventListener("hashchange", show);
await show();
