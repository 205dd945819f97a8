// Links to send to players.
import { playHash } from "../app/link.js";
import { notice, spinner } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { failureNotice } from "../ui/notices.js";
import { linkLine, omissions } from "./parts.js";

/** @import { Context } from "../app/context.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Subject } from "./parts.js" */

const THIS_MACHINE = /^(127\.[\d.]+|localhost|\[::1\]|)$/;

/** @type {(title: string, about: string, content: Promise<Child>) => HTMLElement} */
function section(title, about, content) {
  const place = h("div", { class: "stack" }, spinner("Making the link…"));
  content.catch(failureNotice).then((made) => fill(place, made));
  return h("section", { class: "stack" }, h("div", null, h("h3", null, title), h("p", { class: "muted" }, about)), place);
}

/** @type {(context: Context, subject: Subject) => void} */
export function openShare(context, { puzzle, caution }) {
  const { backend } = context;
  const closing = new AbortController();
  const { signal } = closing;

  async function sudokuPad() {
    const { text = "", omitted } = await backend.request("export", { ...puzzle, format: "sudokupad" }, { signal });
    return [linkLine("SudokuPad link", text.trim()), omissions(omitted)];
  }

  async function ninefold() {
    const hash = await playHash(await backend.request("publish", puzzle, { signal }));
    const link = (backend.shareBase ?? location.href.split("#")[0]) + hash;
    const local =
      "This link opens only on this machine, while this studio runs. Someone else with Ninefold can paste it into their " +
      "start page. For anyone else, send the SudokuPad link or export a playable page.";
    return [linkLine("Ninefold link", link), THIS_MACHINE.test(new URL(link).hostname) && notice("info", local)];
  }

  openDialog({
    title: "Share",
    size: "wide",
    onClose: () => closing.abort(),
    body: h(
      "div",
      { class: "share" },
      caution && notice("warn", caution),
      section(
        "SudokuPad",
        "Works for anyone, with any rule. It has the picture and the rules text, and checks the finished grid.",
        sudokuPad(),
      ),
      section("Ninefold", "The whole puzzle travels in the link, with live checking of every rule and hints. Your comments do not.", ninefold()),
    ),
  });
}
