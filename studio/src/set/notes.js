// The notes beneath the top bar, about work that is kept apart from what is in the editor.
import { readPreference, writePreference } from "../app/preferences.js";
import { familyOf } from "../api/revisions.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { banner } from "../ui/notices.js";
import { ago } from "../ui/text.js";
import { report, toast } from "../ui/toast.js";
import { draftHash } from "./drafts.js";

/** @import { Context } from "../app/context.js" */
/** @import { WorkingCopy } from "./working-copy.js" */

/** @type {(context: Context, copy: WorkingCopy) => Promise<HTMLElement>} */
export async function createNotes({ backend, navigate }, copy) {
  const [absent, rival] = [h("div"), h("div")];
  if (copy.absentFile) {
    const text = "These are changes to a file that this studio has not opened, so saving makes a new file.";
    fill(absent, banner(text, button("OK", () => fill(absent))));
  }

  async function offerRival() {
    const [other] = await copy.rivals();
    if (!other) return;
    const passed = `passed-${other.file ?? familyOf(other.key)}`;
    if (other.updated <= (await readPreference(backend, passed, 0))) return;
    // It may be live in another window, which no revision would show, so nothing here deletes it.
    function leave() {
      writePreference(backend, passed, other.updated);
      fill(rival);
      toast("That draft stays on the start page, where you can delete it.");
    }
    const open = () => navigate(draftHash(other), { replace: true });
    const offer = copy.draft
      ? banner(`Another window made other changes ${ago(other.updated)}. Both versions are kept.`, button("Open the other", open), button("OK", leave))
      : banner(`${other.name} has unsaved changes from ${ago(other.updated)}.`, button("Restore them", open, { kind: "primary" }), button("Leave them", leave));
    fill(rival, offer);
  }

  copy.partings.add(() => offerRival().catch(report));
  await offerRival().catch(report);
  return h("div", { class: "notes", role: "alert" }, absent, rival);
}
