// What is one click away: the puzzle's details, generating, test-play, export and share.
import { mountPlay } from "../play/play.js";
import { openExport } from "../share/export.js";
import { openShare } from "../share/share.js";
import { openGenerate } from "../start/generate.js";
import { openSettings, withSettings } from "../start/settings.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { errorsOf, isSound } from "./analysis.js";
import { isLeftOpen } from "./placing/values.js";
import { cautionOf, summarise } from "./wording.js";

/** @import { Inspection } from "../api/protocol.js" */
/** @import { SetState } from "./set.js" */

/** @param {SetState} state */
export function createActions({ context, editor, puzzle, known }) {
  const { backend, signal } = context;
  const inspect = async () => known().inspection ?? backend.request("inspect", puzzle(), { signal });

  /** @param {Inspection} inspection */
  function refuse(inspection) {
    const [error] = errorsOf(inspection);
    toast(error ? `First mend the error in line ${editor.lineAt(error.from)}.` : "This is a template. Generate a puzzle from it first.", {
      kind: "warn",
    });
  }

  /** The puzzle, if it is fit to leave the editor. */
  async function subject() {
    const inspection = await inspect();
    if (!inspection.puzzle || !isSound(inspection)) return refuse(inspection);
    return { puzzle: puzzle(), description: inspection.puzzle, caution: cautionOf(summarise(known(), editor.lineAt), known()) };
  }

  return {
    async details() {
      const inspection = await inspect();
      if (!inspection.puzzle) return refuse(inspection);
      const { settings } = inspection.puzzle;
      openSettings({
        title: "Puzzle details",
        accept: "Apply",
        settings,
        apply: async (changes) => editor.replace(await withSettings(backend, puzzle(), changes)),
      });
    },

    async generate() {
      const [inspection, { templates, digit_rule }] = await Promise.all([inspect(), backend.request("gallery", {}, { signal })]);
      const asItIs = { ...puzzle(), title: "This template", mend: editor.mend };
      const withDigits = {
        ...puzzle(),
        source: `${editor.source.trimEnd()}\n${digit_rule}(?)\n`,
        title: `This ${inspection.template ? "template" : "puzzle"}, with the digits it needs`,
      };
      const hasOpenDigits = inspection.puzzle?.clues.some((clue) => clue.rule === digit_rule && Object.values(clue.arguments).some(isLeftOpen));
      const own = hasOpenDigits ? [asItIs] : inspection.template ? [asItIs, withDigits] : [withDigits];
      openGenerate(context, errorsOf(inspection).length > 0 ? templates : [...own, ...templates], (source) => editor.replace(source));
    },

    async testPlay() {
      const ready = await subject();
      if (!ready) return;
      const [root, bar, closing] = [h("div", { class: "test-play" }), h("div", { class: "topbar-slot" }), new AbortController()];
      const { element, close } = openDialog({ title: "Test-play", size: "full", body: root, onClose: () => closing.abort() });
      element.querySelector("header h2")?.after(bar);
      try {
        const unmount = await mountPlay(root, { backend, ...ready.puzzle, saved: false, bar, signal: closing.signal });
        if (closing.signal.aborted) unmount?.();
        else closing.signal.addEventListener("abort", () => unmount?.());
      } catch (error) {
        close();
        throw error;
      }
    },

    export: () => subject().then((ready) => ready && openExport(context, ready)),
    share: () => subject().then((ready) => ready && openShare(context, ready)),
  };
}
