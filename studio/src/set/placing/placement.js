// One clue being placed or changed. What a stroke or a key means follows from the parameters' types alone.
import { kindOf } from "../../board/places.js";
import { cellsOf, directionBetween, entriesOf, isComputed, isLeftOpen, itemsOf, readValue } from "./values.js";
/** @import { Cell, Parameter, Rule, Type, Value } from "../../api/protocol.js" */

/**
 * A click or a drag. A click on an edge or a corner has the cells round it, unless the parameter takes such places themselves.
 * @typedef {object} Stroke
 * @property {Cell[]} cells In the order met; at least one.
 * @property {string | null} [direction] Where it points, if that is not from its first cell to its last.
 */

/**
 * How the grid gives a value of this type, if it can.
 * @type {(type: Type) => "cell" | "cells" | "groups" | "marks" | "direction" | null}
 */
export function gestureOf(type) {
  if (type.kind === "cell" || type.kind === "direction") return type.kind;
  if (type.kind === "map") return type.key.kind === "cell" ? "marks" : null;
  const item = type.kind === "list" ? gestureOf(type.item) : null;
  return item === "cell" ? "cells" : item === "cells" ? "groups" : null;
}

/** @type {(type: Type) => boolean} */
export const isNumeric = (type) => type.kind === "int" || (type.kind === "list" && isNumeric(type.item));

/** @type {(parameter: Parameter) => boolean} */
export const isRequired = (parameter) => parameter.default === null && !parameter.optional;

/** @type {(a: Cell[], b: Cell[]) => boolean} */
const sameCells = (a, b) => a.length === b.length && a.every((cell) => b.includes(cell));

export class Placement {
  /** The parameter that takes the next stroke. @type {Parameter | null} */
  armed = null;
  /** The cells of an armed map that take what is typed. @type {Cell[]} */
  marked = [];
  /** A list is being clicked together, so it is not whole yet. */
  open = false;
  /** The keys so far of the number being typed, and its parameter. @type {{text: string, into: Parameter} | null} */
  typing = null;
  /** The parameters that take edges and corners, in place of cells. @type {Set<string>} */
  onLines = new Set();

  /**
   * @param {Rule} rule
   * @param {Record<string, Value>} [written] The arguments of a clue that the source has already.
   */
  constructor(rule, written) {
    this.rule = rule;
    this.values = { ...written };
    this.isNew = !written;
    // A type does not tell them from cells, so the language's own words for them are the first guess.
    for (const { name } of rule.parameters) if (/(^|_)(wall|edge)s?$/.test(name)) this.onLines.add(name);
    this.follow(this.values);
    if (this.isNew) this.armed = this.#wanted() ?? rule.parameters.find(({ type }) => cellTaking(type)) ?? null;
  }

  /** Takes edges and corners, or cells, wherever these arguments do. @param {Record<string, Value>} values */
  follow(values) {
    for (const [name, value] of Object.entries(values)) {
      const [first] = cellsOf(value);
      if (first) this.onLines[kindOf(first) === "cell" ? "delete" : "add"](name);
    }
  }

  /** Changes what the armed parameter takes. @param {boolean} isOnLines */
  takeLines(isOnLines) {
    if (this.armed) this.onLines[isOnLines ? "add" : "delete"](this.armed.name);
  }

  /** The next parameter that the grid has yet to give. */
  #wanted() {
    return this.#missing().find(({ type }) => gestureOf(type)) ?? null;
  }

  #missing() {
    return this.rule.parameters.filter((parameter) => isRequired(parameter) && !(parameter.name in this.values));
  }

  /** @param {Parameter} parameter The one after it, if that has no value yet. */
  #following(parameter) {
    const next = this.rule.parameters[this.rule.parameters.indexOf(parameter) + 1];
    return next && this.#missing().includes(next) ? next : null;
  }

  #unsetDirection() {
    return this.#missing().find(({ type }) => type.kind === "direction") ?? null;
  }

  get isBlank() {
    return Object.keys(this.values).length === 0;
  }

  /** The parameters that still keep it from being written. Groups and maps may start empty. */
  get lacking() {
    return this.#missing().filter(({ type }) => emptyOf(type) === undefined);
  }

  /** Whether a parameter other than the armed one has yet to be given. */
  get hasMore() {
    return this.#missing().some((parameter) => parameter !== this.armed);
  }

  /** The arguments to write, or null while the clue is unfinished. */
  get arguments() {
    if (this.lacking.length > 0 || (this.open && this.isNew)) return null;
    const unsaid = this.rule.parameters.filter(({ name, default: given }) => given === null && !(name in this.values));
    const blanks = unsaid.map(({ name, type, optional }) => [name, optional ? null : emptyOf(type)]);
    return /** @type {Record<string, Value>} */ ({ ...Object.fromEntries(blanks), ...this.values });
  }

  /** Where, besides in a cell, a click means something now. */
  get zones() {
    const armed = this.armed;
    const gesture = armed && gestureOf(armed.type);
    if (armed && cellTaking(armed.type) && this.onLines.has(armed.name)) return { edge: false, corner: false, outside: false, lines: true };
    return {
      lines: false,
      edge: gesture === "groups" || (gesture === "cell" && !!armed && this.#following(armed)?.type.kind === "cell"),
      corner: gesture === "groups" || (gesture === "cells" && !!armed && !(armed.name in this.values)),
      outside: gesture === "cell" && this.#unsetDirection() !== null,
    };
  }

  /** The parameter that typed digits go to. */
  get typingTarget() {
    if (this.armed?.type.kind === "map") return isNumeric(this.armed.type.value) && this.marked.length > 0 ? this.armed : null;
    if (this.typing) return this.typing.into;
    if (!this.isNew) return null;
    const unset = this.rule.parameters.filter(({ name, type }) => isNumeric(type) && !(name in this.values));
    // Optional numbers are mostly alternatives, such as a total and a bound, so one is enough.
    const hasOption = this.rule.parameters.some((parameter) => isNumeric(parameter.type) && parameter.optional && parameter.name in this.values);
    return unset.find(isRequired) ?? unset.find(({ optional }) => !(optional && hasOption)) ?? null;
  }

  /** The number that a written clue shows, if it has just one: typing can then replace it. */
  get soleNumber() {
    const all = this.rule.parameters.filter(({ type }) => type.kind === "int");
    const shown = all.filter((parameter) => isRequired(parameter) || parameter.name in this.values);
    const numbers = shown.length > 0 ? shown : all.filter(({ optional }) => optional).slice(0, 1);
    return numbers.length === 1 && !isComputed(this.values[numbers[0].name]) ? numbers[0] : null;
  }

  /** @param {Parameter | null} parameter */
  arm(parameter) {
    if (parameter && isLeftOpen(this.values[parameter.name])) delete this.values[parameter.name];
    this.armed = parameter && !isComputed(this.values[parameter.name]) ? parameter : null;
    this.marked = [];
    this.open = false;
    this.typing = null;
  }

  /**
   * @param {Parameter} parameter
   * @param {Value | undefined} value
   */
  set(parameter, value) {
    if (value === undefined) delete this.values[parameter.name];
    else this.values[parameter.name] = value;
    const isSingle = parameter.type.kind === "cell" || parameter.type.kind === "direction";
    if (this.armed === parameter && (isSingle || !this.open) && value !== undefined) this.armed = this.#wanted();
    else this.armed ??= this.#wanted();
  }

  /** Ends the list, the map or the number under way. */
  next() {
    const armed = this.armed;
    if (this.typing && armed?.type.kind !== "map") this.typing = null;
    else if (armed) {
      if (!this.isBlank && isRequired(armed) && cellTaking(armed.type) && armed.type.kind !== "cell") {
        this.values[armed.name] ??= emptyOf(armed.type) ?? [];
      }
      const later = this.rule.parameters.slice(this.rule.parameters.indexOf(armed) + 1);
      const optional = this.isNew && !isRequired(armed) ? later.find(({ type }) => cellTaking(type)) : null;
      this.arm(this.#wanted() ?? optional ?? null);
    }
  }

  /** @param {Stroke} stroke */
  stroke({ cells, direction = directionBetween(cells[0], cells.at(-1)) }) {
    const armed = this.armed;
    if (!armed) return;
    this.typing = null;
    const gesture = gestureOf(armed.type);
    if (gesture === "cell") this.#takeCell(armed, cells, direction);
    else if (gesture === "cells" && this.zones.lines) this.#takeLines(armed, cells);
    else if (gesture === "cells") this.#takeList(armed, cells);
    else if (gesture === "groups") this.#takeGroup(armed, cells);
    else if (armed.type.kind === "map") this.#takeMarks(armed, armed.type.value, cells, direction);
    else {
      const toward = direction ?? directionBetween(Object.values(this.values).flatMap(cellsOf)[0], cells[0]);
      if (toward) this.set(armed, toward);
    }
  }

  /** @type {(parameter: Parameter, cells: Cell[], direction: string | null) => void} */
  #takeCell(parameter, cells, direction) {
    const [toward, next] = [this.#unsetDirection(), this.#following(parameter)];
    if (toward && direction) this.values[toward.name] = direction;
    else if (next && cells.length > 1) {
      if (next.type.kind === "cell") this.values[next.name] = cells.at(-1) ?? null;
      else if (gestureOf(next.type) === "cells") this.values[next.name] = cells.slice(1);
    }
    this.set(parameter, cells[0]);
  }

  /** @type {(parameter: Parameter, cells: Cell[]) => void} */
  #takeList(parameter, cells) {
    const [first = ""] = cells;
    const list = cellsOf(this.values[parameter.name]);
    const next = this.#following(parameter);
    if (cells.length === 1) {
      this.open = true;
      const toggled = list.includes(first) ? list.filter((cell) => cell !== first) : [...list, first];
      this.set(parameter, toggled.length > 0 || !this.isNew ? toggled : undefined);
    } else if (this.open && next && gestureOf(next.type) === "cells") {
      // A bulb was clicked, and this is its line.
      this.arm(next);
      this.#takeList(next, cells);
    } else if (this.open || list.at(-1) === first) {
      this.set(parameter, [...new Set([...list, ...cells])]);
    } else {
      // A line that is drawn out of the previous parameter's cell does not include it.
      const previous = this.rule.parameters[this.rule.parameters.indexOf(parameter) - 1];
      const continues = previous && previous.type.kind === "list" && cellsOf(this.values[previous.name]).includes(first);
      this.set(parameter, cells.slice(continues ? 1 : 0));
    }
  }

  /** Strokes add up, as the walls of a maze do. One that starts on a wall erases. @type {(parameter: Parameter, places: Cell[]) => void} */
  #takeLines({ name }, places) {
    const list = cellsOf(this.values[name]);
    this.values[name] = list.includes(places[0]) ? list.filter((place) => !places.includes(place)) : [...new Set([...list, ...places])];
  }

  /** @type {(parameter: Parameter, cells: Cell[]) => void} */
  #takeGroup(parameter, cells) {
    const groups = itemsOf(this.values[parameter.name]).map(cellsOf);
    const hit = groups.findLast((group) => (cells.length === 1 ? group.includes(cells[0] ?? "") : sameCells(group, cells)));
    this.values[parameter.name] = hit ? groups.filter((group) => group !== hit) : [...groups, cells];
  }

  /** @type {(parameter: Parameter, type: Type, cells: Cell[], direction: string | null) => void} */
  #takeMarks(parameter, type, cells, direction) {
    const gesture = gestureOf(type);
    this.marked = gesture ? cells.slice(0, 1) : cells;
    if (type.kind === "bool") this.#mark(parameter, !entriesOf(this.values[parameter.name]).find(([key]) => key === cells[0])?.[1]);
    else if (gesture === "direction" && direction) this.#mark(parameter, direction);
    else if (gesture === "cell" && cells.length > 1) this.#mark(parameter, cells.at(-1));
    else if (gesture === "cells" && cells.length > 1) this.#mark(parameter, cells.slice(1));
  }

  /** @type {(parameter: Parameter, value: Value | undefined) => void} */
  #mark(parameter, value) {
    const entries = new Map(entriesOf(this.values[parameter.name]));
    for (const cell of this.marked) {
      if (value === undefined) entries.delete(cell);
      else entries.set(cell, value);
    }
    if (entries.size > 0 || parameter.name in this.values) this.values[parameter.name] = { entries: [...entries] };
  }

  /**
   * Takes these cells out of the maps and groups, and says whether any was in one.
   * @param {Cell[]} cells
   */
  erase(cells) {
    const isElsewhere = (/** @type {Value} */ part) => !cellsOf(part).some((cell) => cells.includes(cell));
    const touched = this.rule.parameters.filter(({ name, type }) => emptyOf(type) && !isElsewhere(this.values[name] ?? null));
    for (const { name, type } of touched) {
      const value = this.values[name];
      this.values[name] = type.kind === "map" ? { entries: entriesOf(value).filter(isElsewhere) } : itemsOf(value).filter(isElsewhere);
    }
    return touched.length > 0;
  }

  /**
   * Takes a digit, a sign or a separator, or "Backspace". False if it has no use for the key.
   * @param {string} key
   * @param {Parameter | null} [target]
   */
  press(key, target = this.typingTarget) {
    const erases = key === "Backspace";
    if (erases && this.open && this.armed) {
      const last = cellsOf(this.values[this.armed.name]).slice(-1);
      if (last.length > 0) this.#takeList(this.armed, last);
      return true;
    }
    const into = target ?? (erases && this.marked.length > 0 ? this.armed : null);
    if (!into || (erases && !this.typing && into.type.kind !== "map")) return false;
    const type = into.type.kind === "map" ? into.type.value : into.type;
    const before = this.typing?.text ?? "";
    const text = erases ? before.slice(0, -1) : before + key;
    let value = text === "" ? undefined : readValue(type, text);
    // A minus sign or a point spells nothing yet, but is part of a number.
    const isUnfinished = /[-.]$/.test(text) && readValue(type, `${text}1`) !== undefined;
    if (!erases && ((value === undefined && !isUnfinished) || (before === "" && !/[\d-]/.test(key)))) return false;
    this.typing = text === "" ? null : { text, into };
    if (isUnfinished && !(erases && text.endsWith("."))) return true;
    if (isUnfinished) value = readValue(type, text.slice(0, -1));
    if (into.type.kind === "map") this.#mark(into, value);
    else if (value === undefined) delete this.values[into.name];
    else this.values[into.name] = value;
    return true;
  }
}

/** @type {(type: Type) => boolean} */
export function cellTaking(type) {
  return gestureOf(type) !== null && type.kind !== "direction";
}

/** @type {(type: Type) => Value | undefined} */
function emptyOf(type) {
  const gesture = gestureOf(type);
  return gesture === "groups" ? [] : gesture === "marks" ? { entries: [] } : undefined;
}
