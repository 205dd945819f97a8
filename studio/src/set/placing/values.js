// Arguments as a setter types and reads them in a form: "r1c1 r1c2", "1 2; 3 4", "r1c3: 16, r1c6: 15".
/** @import { Cell, Type, Value } from "../../api/protocol.js" */

/** As on a keypad, row by row, with nothing in the middle. */
export const DIRECTIONS = ["up_left", "up", "up_right", "left", null, "right", "down_left", "down", "down_right"];

const GRID_CELL = /^r(\d+(?:\.5)?)c(\d+(?:\.5)?)$/i;

/**
 * The nearest of the eight directions, or null for no move at all.
 * @type {(down: number, right: number) => string | null}
 */
export function directionOf(down, right) {
  if (down === 0 && right === 0) return null;
  const angle = (Math.round(Math.atan2(down, right) / (Math.PI / 4)) * Math.PI) / 4;
  return DIRECTIONS[3 * Math.round(Math.sin(angle)) + Math.round(Math.cos(angle)) + 4] ?? null;
}

/** @type {(from: Cell | undefined, to: Cell | undefined) => string | null} */
export function directionBetween(from, to) {
  const [a, b] = [from?.match(GRID_CELL), to?.match(GRID_CELL)];
  return a && b ? directionOf(Number(b[1]) - Number(a[1]), Number(b[2]) - Number(a[2])) : null;
}

/** @type {(value: Value | undefined) => [Value, Value][]} */
export const entriesOf = (value) =>
  typeof value === "object" && value && "entries" in value && !Array.isArray(value) ? value.entries : [];

/** @type {(value: Value | undefined) => Value[]} */
export const itemsOf = (value) => (Array.isArray(value) ? value : []);

/** @type {(value: Value | undefined) => Cell[]} */
export function cellsOf(value) {
  if (typeof value === "string") return DIRECTIONS.includes(value) ? [] : [value];
  return [...itemsOf(value), ...entriesOf(value).flat()].flatMap(cellsOf);
}

/**
 * Whether any part is an expression, which only the source can change without losing it.
 * @type {(value: Value | undefined) => boolean}
 */
export function isComputed(value) {
  if (typeof value !== "object" || value === null) return false;
  return "code" in value || [...itemsOf(value), ...entriesOf(value).flat()].some(isComputed);
}

/**
 * Whether it is left for Generate to choose, wholly or in part.
 * @type {(value: Value | undefined) => boolean}
 */
export function isLeftOpen(value) {
  if (typeof value !== "object" || value === null) return false;
  return "code" in value ? value.code.includes("?") : [...itemsOf(value), ...entriesOf(value).flat()].some(isLeftOpen);
}

/** @type {(a: Cell, b: Cell) => number[]} */
function offsets(a, b) {
  const [from, to] = [a.match(GRID_CELL), b.match(GRID_CELL)];
  return [1, 2].map((axis) => Math.abs(Number(from?.[axis]) - Number(to?.[axis])));
}

/**
 * What a template writes for any value of the same kind: as many cells, and hanging together as these do.
 * @type {(type: Type, value: Value | undefined) => string}
 */
export function openForm(type, value) {
  const items = itemsOf(value);
  if (type.kind !== "list" || items.length === 0) return "?";
  if (type.item.kind === "list") return `[? of ${openForm(type.item, items[0])}]`;
  const cells = type.item.kind === "cell" ? cellsOf(value) : [];
  if (cells.some((cell) => cell.includes("."))) return "[? of ? in edges]";
  const shareSide = (/** @type {Cell} */ a, /** @type {Cell} */ b) => offsets(a, b).reduce((rows, columns) => rows + columns) === 1;
  const touch = (/** @type {Cell} */ a, /** @type {Cell} */ b) => Math.max(...offsets(a, b)) === 1;
  const isChain = (/** @type {typeof touch} */ joins) => cells.slice(1).every((cell, before) => joins(cells[before], cell));
  const area = new Set(cells.slice(0, 1));
  for (const cell of area) for (const other of cells) if (shareSide(cell, other)) area.add(other);
  if (cells.length < 2) return `[${items.length} of ?]`;
  const figure = isChain(shareSide) ? "path" : area.size === cells.length ? "area" : isChain(touch) ? "line" : null;
  return figure ? `?${figure}(${cells.length})` : `[${cells.length} of ?]`;
}

/**
 * How many separators its plain form needs. Beyond two, or with text inside, it is typed as in the source.
 * @type {(type: Type) => number}
 */
function depth(type) {
  if (type.kind === "list") return type.item.kind === "map" ? Infinity : 1 + depth(type.item);
  if (type.kind === "map") return depth(type.key) > 0 ? Infinity : 1 + depth(type.value);
  return type.kind === "other" || type.kind === "text" ? Infinity : 0;
}

/** @type {(value: Value) => string} */
function asCode(value) {
  if (value === null) return "none";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return `[${value.map(asCode).join(", ")}]`;
  if ("code" in value) return value.code;
  if ("text" in value) return JSON.stringify(value.text).replace(/[{}]/g, "\\$&");
  return `{${value.entries.map(([key, item]) => `${asCode(key)}: ${asCode(item)}`).join(", ")}}`;
}

/** @type {(type: Type, value: Value | undefined) => string} */
export function showValue(type, value) {
  if (value === undefined || value === null) return "";
  if (typeof value === "object" && "text" in value) return value.text;
  if (isComputed(value) || depth(type) > 2) return asCode(value);
  const nested = depth(type) === 2;
  if (type.kind === "list") {
    const items = itemsOf(value).map((item) => showValue(type.item, item));
    return items.join(nested ? "; " : " ");
  }
  if (type.kind === "map") {
    const entries = entriesOf(value).map(([key, item]) => `${asCode(key)}: ${showValue(type.value, item)}`);
    return entries.join(nested ? "; " : ", ");
  }
  return asCode(value);
}

/** @type {(values: (Value | undefined)[]) => Value[] | undefined} */
const whole = (values) => (values.every((value) => value !== undefined) ? values : undefined);

/** @type {(text: string, separator: RegExp) => string[]} */
const pieces = (text, separator) => text.split(separator).filter((piece) => piece.trim() !== "");

/**
 * The value that `typed` spells, or undefined if it spells none of this type.
 * @type {(type: Type, typed: string) => Value | undefined}
 */
export function readValue(type, typed) {
  if (type.kind === "text") return { text: typed };
  const text = typed.trim();
  if (/^\?($|\s*in\b|area|path|line)/.test(text)) return { code: text };
  if (depth(type) > 2 || (depth(type) > 0 && /^[[{]/.test(text))) return { code: text };
  const word = text.toLowerCase().replace(/[−–]/, "-");
  switch (type.kind) {
    case "int":
      if (/^-?\d{1,15} ?\/ ?[1-9]\d{0,14}$/.test(word)) return { code: word };
      return /^-?(\d{1,15}|\d{1,10}\.\d{1,5})$/.test(word) ? Number(word) : undefined;
    case "bool":
      return word === "true" ? true : word === "false" ? false : undefined;
    case "cell":
      return GRID_CELL.test(word) ? word : /^\w+\[\d+\]$/.test(text) ? text : undefined;
    case "direction":
      return DIRECTIONS.includes(word) ? word : undefined;
    case "list":
      return whole(pieces(text, depth(type) === 2 ? /;/ : /[\s,]+/).map((item) => readValue(type.item, item)));
    case "map": {
      const entries = pieces(text, /;|,(?=[^,:]*:)|,$/).map((entry) => {
        const [key = "", item = "", ...more] = entry.split(":");
        return more.length > 0 ? undefined : whole([readValue(type.key, key), readValue(type.value, item)]);
      });
      return whole(entries) && { entries: /** @type {[Value, Value][]} */ (entries) };
    }
    default:
      return undefined;
  }
}

/**
 * Something that could be typed for this type.
 * @type {(type: Type) => string}
 */
export function sampleOf(type) {
  /** @type {(type: Type, n: number) => Value} */
  const sample = (type, n) => {
    if (type.kind === "list") return [sample(type.item, 2 * n - 1), sample(type.item, 2 * n)];
    if (type.kind === "map") return { entries: [n, n + 1].map((at) => [sample(type.key, at), sample(type.value, at)]) };
    return { int: n, bool: true, cell: `r1c${n}`, direction: "up", text: { text: "text" }, other: { code: "name" } }[type.kind];
  };
  return showValue(type, sample(type, 1));
}
