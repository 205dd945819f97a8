// The start page.
import { savedGames } from "../play/progress.js";
import { fileHash, listDrafts } from "../set/drafts.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { report } from "../ui/toast.js";
import { draftCard, exhibitCard, fileCard, progressCard } from "./cards.js";
import { openGenerate } from "./generate.js";
import { openBox } from "./open.js";
import { openNewPuzzle } from "./settings.js";

/** @import { Context } from "../app/context.js" */
/** @import { IconName } from "../ui/icons.js" */

const SHOWN_AT_FIRST = 6;

/** @type {(name: IconName, title: string, about: string, run: () => unknown) => HTMLElement} */
const action = (name, title, about, run) =>
  h(
    "button",
    { type: "button", class: "card start-action", onclick: run },
    icon(name),
    h("span", { class: "caption" }, h("strong", null, title), " ", h("small", { class: "muted" }, about)),
  );

/** @type {(title: string, cards: HTMLElement[]) => HTMLElement | false} */
function shelf(title, cards) {
  const list = h("ul", { class: "shelf" }, cards.slice(0, SHOWN_AT_FIRST));
  const more = button(`Show all ${cards.length}`, () => {
    list.append(...cards.slice(SHOWN_AT_FIRST));
    cards[SHOWN_AT_FIRST].querySelector("a")?.focus();
    more.remove();
  });
  return (
    cards.length > 0 && h("section", { class: "stack" }, h("h2", null, title), list, cards.length > SHOWN_AT_FIRST && h("div", null, more))
  );
}

/**
 * The gallery is worth showing even if the store is not to be had.
 * @template Item
 * @param {Promise<Item[]> | undefined} list
 */
async function orNone(list) {
  return (await list?.catch(report)) ?? [];
}

/** @type {(root: HTMLElement, context: Context) => Promise<void>} */
export async function mount(root, context) {
  const { backend, signal } = context;
  const [gallery, games, drafts, opened] = await Promise.all([
    backend.request("gallery", {}, { signal }),
    orNone(savedGames(backend)),
    orNone(listDrafts(backend)),
    backend.files?.list({}).catch(() => null),
  ]);
  // Only the address that the program prints has no route. With a FILE, that is what the user came for.
  if (location.hash === "" && opened?.given) return context.navigate(fileHash(opened.given), { replace: true });
  const files = opened?.files ?? [];

  const hero = h(
    "header",
    { class: "hero" },
    h(
      "div",
      { class: "stack" },
      h("h1", null, "Sudoku with any rule you can write down"),
      h("p", { class: "muted lead" }, "Play with checking and hints, or set your own and see at once whether it has one solution."),
      openBox(context),
    ),
    h(
      "div",
      { class: "start-actions" },
      action("plus", "New puzzle", "Place clues, or invent a rule", () => openNewPuzzle(context, gallery.blanks[0])),
      action("dice", "Generate", "A fresh puzzle from a template", () => openGenerate(context, gallery.templates)),
    ),
  );
  const groups = gallery.groups.map(({ title, blurb, puzzles }) =>
    h(
      "section",
      { class: "collection" },
      h("div", { class: "stack" }, h("h2", null, title), h("p", { class: "muted" }, blurb)),
      h(
        "ul",
        { class: "exhibits" },
        puzzles.map((exhibit) => exhibitCard(context, exhibit, games)),
      ),
    ),
  );
  root.replaceChildren(
    h(
      "div",
      { class: "start" },
      hero,
      shelf("Your puzzles", [...files.map(fileCard), ...drafts.map((draft) => draftCard(context, draft))]),
      shelf(
        "Continue playing",
        games.flatMap((game) => (game.progress?.solved === false ? [progressCard(context, game, game.progress)] : [])),
      ),
      groups,
      h("footer", { class: "muted" }, h("small", null, `Ninefold ${context.about.version}`)),
    ),
  );
}
