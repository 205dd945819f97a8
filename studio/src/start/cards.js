// The start page's cards: puzzles to play, and work to go on with.
import { playHash } from "../app/link.js";
import { progressKey } from "../play/progress.js";
import { draftHash, fileHash } from "../set/drafts.js";
import { button } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { ago, formatTime } from "../ui/text.js";
import { report } from "../ui/toast.js";
import { thumbnail } from "./thumbnail.js";
import { enter } from "./ways-in.js";

/** @import { Exhibit, FileInfo } from "../api/protocol.js" */
/** @import { Context } from "../app/context.js" */
/** @import { Progress, SavedGame } from "../play/progress.js" */
/** @import { Draft } from "../set/drafts.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * @param {string} className
 * @param {{href: string | Promise<string>, picture: Node, title: string, note: Child, extra?: Child}} parts
 */
function card(className, { href, picture, title, note, extra }) {
  const link = h("a", null, picture, h("span", { class: "caption" }, h("strong", null, title), h("small", { class: "muted" }, note)));
  Promise.resolve(href).then((hash) => link.setAttribute("href", hash), report);
  return h("li", { class: `card ${className}` }, link, extra);
}

/** @type {(context: Context, exhibit: Exhibit, games: SavedGame[]) => HTMLElement} */
export function exhibitCard(context, { title, author, note, source }, games) {
  const badge = h("span", { class: "exhibit-state" });
  const picture = thumbnail(context.backend, { source }, ({ key }) => {
    const played = games.find((game) => game.progress && game.key.startsWith(progressKey(key)))?.progress;
    if (played?.solved) fill(badge, h("span", { class: "badge good" }, icon("check"), `Solved in ${formatTime(played.seconds)}`));
    else if (played) fill(badge, h("span", { class: "badge warn" }, `Started, ${formatTime(played.seconds)}`));
  });
  const edit = button(`Edit a copy of ${title}`, () => enter(context, "set", { source }), { icon: "edit", iconOnly: true, kind: "quiet" });
  const byline = [note, author && `by ${author}`].filter(Boolean).join(" · ");
  return card("exhibit", { href: playHash({ source }), picture, title, note: byline, extra: [badge, edit] });
}

/**
 * A button that asks, removes, and then takes its card away.
 * @type {(label: string, text: string, remove: () => Promise<unknown>) => HTMLElement}
 */
function remover(label, text, remove) {
  async function run() {
    if (!(await confirm({ title: `${label}?`, text, accept: "Delete", danger: true }))) return;
    await remove();
    const list = element.closest("ul");
    element.closest("li")?.remove();
    if (list?.children.length === 0) list.closest("section")?.remove();
  }
  const element = button(label, () => run().catch(report), { icon: "trash", iconOnly: true, kind: "quiet" });
  return element;
}

/** @type {(context: Context, draft: Draft) => HTMLElement} */
export function draftCard({ backend }, draft) {
  return card("resume", {
    href: draftHash(draft),
    picture: thumbnail(backend, { source: draft.source }),
    title: draft.name,
    note: `${draft.file ? "Unsaved changes" : "Draft"}, ${ago(draft.updated)}`,
    extra: remover(`Delete the draft “${draft.name}”`, "This cannot be undone. No file is touched.", () => backend.store.remove(draft)),
  });
}

/** @type {(file: FileInfo) => HTMLElement} */
export function fileCard({ id, name, path }) {
  return card("resume", { href: fileHash(id), picture: h("span", { class: "thumbnail" }, icon("file")), title: name, note: path });
}

/** @type {(context: Context, game: SavedGame, progress: Progress) => HTMLElement} */
export function progressCard({ backend }, game, { title, source, file, seconds }) {
  const name = title ?? "Untitled puzzle";
  return card("resume", {
    href: playHash({ source, file }).then((hash) => `${hash}&game=${game.key}`),
    picture: thumbnail(backend, { source }),
    title: name,
    note: `${formatTime(seconds)} played, ${ago(game.value.updated)}`,
    extra: remover(`Delete your progress in “${name}”`, "This cannot be undone.", () => backend.store.remove(game)),
  });
}
