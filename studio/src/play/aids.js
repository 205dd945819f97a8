// The rules' own solving aids: values on cells, single values, and tables apart from the grid.

import { ConnectionError } from "../api/errors.js";
import { latest } from "../api/latest.js";
import { known, lettering } from "../board/overlays.js";
import { button, notice, toggle } from "../ui/controls.js";
import { fill, h, svg } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { messageOf, paragraphs, sentence } from "../ui/text.js";
import { report } from "../ui/toast.js";
import { visiblePuzzle } from "./visible-puzzle.js";

/** @import { Aid } from "../api/protocol.js" */
/** @import { Grid } from "../board/grid.js" */
/** @import { Game } from "./game.js" */

/** How far down a cell the values of the first, second and third aid on show are. */
const heights = [86, 14, 50];

/** @param {Game} game */
export function createAids(game) {
  const { backend, board } = game;
  const requests = latest();
  const cards = game.puzzle.aids.map((aid) => ({
    aid,
    isOn: false,
    element: h("section", { class: "aid", "aria-label": aid.name }),
    values: h("div", { class: "aid-values" }),
    /** @type {Aid["cells"]} */
    cells: {},
  }));
  const element = h("div", { class: "aids" });
  const none = h("p", { class: "muted" }, "No aid applies to what is out of the fog.");
  /** @typedef {(typeof cards)[number]} Card */

  /** @param {Card} card */
  function layOut(card) {
    const { aid } = card;
    const onToggle = (/** @type {boolean} */ isOn) => {
      card.isOn = isOn;
      void update();
    };
    const head = aid.locked ? h("h3", { class: "row" }, icon("lock"), aid.name) : toggle(aid.name, card.isOn, onToggle);
    fill(
      card.element,
      head,
      aid.about && h("p", { class: "muted" }, aid.about),
      aid.locked ? lockForm(card) : card.values,
    );
  }

  /** @param {Card} card */
  function lockForm(card) {
    const input = h("input", {
      "aria-label": `Code for ${card.aid.name}`,
      placeholder: "Code",
      autocomplete: "off",
      spellcheck: "false",
    });
    const refusal = h("p", { class: "refusal", role: "alert" });
    async function tryCode() {
      const codes = [...game.codes, input.value];
      await unlock(codes);
      if (card.aid.locked) return void fill(refusal, "That is not the code.");
      game.codes = codes;
      game.tell("record");
      card.element.querySelector("input")?.click();
      card.element.querySelector("input")?.focus();
    }
    const submit = () => tryCode().catch(report);
    input.addEventListener("keydown", (event) => event.key === "Enter" && submit());
    const hint = card.aid.hint && h("p", null, sentence(card.aid.hint));
    return [hint, h("div", { class: "unlock" }, input, button("Unlock", submit, { icon: "key" })), refusal];
  }

  /** @param {string[]} codes */
  async function unlock(codes) {
    const { aids } = await backend.request("aids", { ...game.text, codes }, { signal: game.signal });
    for (const [index, card] of cards.entries()) {
      if (!card.aid.locked || aids[index]?.locked !== false) continue;
      card.aid = { ...card.aid, locked: false };
      layOut(card);
    }
  }

  async function update() {
    const signal = requests.next();
    try {
      const visible = await visiblePuzzle(game, signal);
      const listed = visible?.puzzle.aids ?? [];
      const isWanted = visible && cards.some(({ isOn }) => isOn);
      const { aids } = isWanted ? await backend.request("aids", { ...visible.request, codes: game.codes }, { signal }) : { aids: listed };
      signal.throwIfAborted();
      // Under fog some aids may be missing, and the others then stand at other places in the list.
      const found = cards.map((card, index) => (aids.length === cards.length ? aids[index] : aids.find(({ name }) => name === card.aid.name)));
      for (const [index, card] of cards.entries()) {
        const aid = card.isOn && found[index];
        card.cells = aid ? aid.cells : {};
        fill(card.values, aid && valuesOf(aid));
      }
      show(cards.filter((_, index) => found[index]));
    } catch (error) {
      if (signal.aborted) return;
      const message = error instanceof ConnectionError ? "This needs the connection." : messageOf(error);
      for (const card of cards) {
        card.cells = {};
        fill(card.values, card.isOn && notice("warn", message));
      }
    }
    paint();
  }

  /** An aid's name would tell of its clues, so it waits until the fog has left some of them. @param {Card[]} shown */
  function show(shown) {
    const nodes = shown.length > 0 ? shown.map((card) => card.element) : [none];
    // Left alone if nothing is new, so that the focus stays.
    if (nodes.length !== element.children.length || nodes.some((node, index) => node !== element.children[index])) fill(element, nodes);
  }

  function paint() {
    const shown = game.walking ? [] : cards.filter(({ cells }) => Object.keys(cells).length > 0);
    const lit = (/** @type {Card} */ { cells }) =>
      Object.fromEntries(Object.entries(cells).filter(([cell]) => !game.fogged.has(cell)));
    board.paint(
      "aids",
      "top",
      shown.map((card, rank) => tags(game.grid, lit(card), rank % heights.length)),
    );
  }

  cards.forEach(layOut);
  if (game.codes.length > 0) unlock(game.codes).catch(report);
  game.on("answer", update);
  game.on("mode", paint);
  game.onReconnect(update);
  game.signal.addEventListener("abort", requests.abort);
  void update();
  return element;
}

/** @param {Aid} aid */
function valuesOf({ cells, text, tables }) {
  if (!text && tables.length === 0 && Object.keys(cells).length === 0)
    return h("p", { class: "muted" }, "Nothing to show yet.");
  const table = (/** @type {Aid["tables"][number]} */ { caption, rows }) =>
    h(
      "table",
      null,
      caption && h("caption", null, caption),
      h(
        "tbody",
        null,
        rows.map((row) =>
          h(
            "tr",
            null,
            row.map((value) => h("td", null, value)),
          ),
        ),
      ),
    );
  return [
    text && h("div", { class: "aid-text" }, paragraphs(text)),
    tables.length > 0 && h("div", { class: "aid-tables" }, tables.map(table)),
  ];
}

/**
 * Small labels on cells.
 * @param {Grid} grid
 * @param {Aid["cells"]} values
 * @param {number} rank
 */
function tags(grid, values, rank) {
  return known(grid, values).map(([cell, text]) => {
    const [x, y] = [grid.centre(cell)[0], grid.origin(cell)[1] + heights[rank]];
    const size = Math.min(21, 165 / text.length);
    const width = Math.max(24, text.length * size * 0.54 + 9);
    const plate = svg("rect", { class: "tag", x: x - width / 2, y: y - 11.5, width, height: 23, rx: 8 });
    return svg("g", { class: `tag-${rank}` }, plate, lettering([x, y], size, "tag-text", text));
  });
}
