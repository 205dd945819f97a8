import { svg } from "./dom.js";

const ring = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";
const tile = "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z";
/** @param {number} x @param {number} y */
const dot = (x, y) => `M${x} ${y - 0.5}a.5.5 0 1 0 0 1 .5.5 0 0 0 0-1z`;

/** Strokes on a 24 × 24 square. */
const strokes = {
  alert: `M12 4 2.5 20h19zM12 10v4${dot(12, 17)}`,
  arrow: "M5 12h14M13 6l6 6-6 6",
  auto: `${ring}M12 3v18M12 8l4-4M12 13l7-7M12 18l8.5-8.5`,
  back: "m14.5 6-6 6 6 6",
  centre: `${tile}${dot(8.5, 12)}${dot(12, 12)}${dot(15.5, 12)}`,
  check: "m5 12.5 4.5 4.5L19 7.5",
  code: "m8 7-5 5 5 5m8-10 5 5-5 5M13.5 5l-3 14",
  colour: "M12 3.5c3.5 4 6 7.2 6 10.5a6 6 0 0 1-12 0c0-3.3 2.5-6.5 6-10.5zM9.5 14.5A2.5 2.5 0 0 0 12 17",
  compass: `${ring}m3.5 5.5-2 5-5 2 2-5z`,
  copy: "M11 9h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zM5 15a2 2 0 0 1-1-2V6a2 2 0 0 1 2-2h7a2 2 0 0 1 2 1",
  corner: `${tile}${dot(8, 8)}${dot(16, 8)}${dot(8, 16)}`,
  cross: "m6 6 12 12M18 6 6 18",
  dice: `${tile}${dot(8.5, 8.5)}${dot(15.5, 8.5)}${dot(12, 12)}${dot(8.5, 15.5)}${dot(15.5, 15.5)}`,
  digit: `${tile}M12 8a2.4 2.4 0 1 0 0 4.8A2.4 2.4 0 0 0 12 8zm2.1 3.6-2.6 4.6`,
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 19.5h14",
  edit: "m4 20 1-4.5L16 4.5a2.5 2.5 0 0 1 3.5 3.5L8.5 19zM14 6.5l3.5 3.5",
  erase: "M9 5h10a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2H9l-6.5-7zm2.5 4.5 5 5m0-5-5 5",
  eye: "M2.5 12S6 5.5 12 5.5 21.5 12 21.5 12 18 18.5 12 18.5 2.5 12 2.5 12zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  fence: `M5 5h14v7h-7v7H5z${dot(19, 19)}`,
  file: "M14 3H7a2 2 0 0 0-2 2v14a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V8zm0 0v5h5",
  first: "m17 6-6 6 6 6M7 6v12",
  help: `${ring}M9.5 9.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1.2-1.5 2${dot(12, 16.8)}`,
  hint: "M9.5 20.5h5M9 17v-1c0-1.5-3-3-3-6.5a6 6 0 0 1 12 0c0 3.5-3 5-3 6.5v1z",
  info: `${ring}M12 11.5v5${dot(12, 8)}`,
  key: "M8 11a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zm3.3 1.2L20 3.5m-3.5 3.5 3 3",
  keyboard:
    "M4.5 6h15a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-15a2 2 0 0 1-2-2V8a2 2 0 0 1 2-2zM8 14.5h8M7 10h.01M10.3 10h.01M13.7 10h.01M17 10h.01",
  last: "m7 6 6 6-6 6M17 6v12",
  link: "M10 14a4 4 0 0 0 5.7 0l3.3-3.3A4 4 0 0 0 13.3 5L12 6.3M14 10a4 4 0 0 0-5.7 0L5 13.3a4 4 0 0 0 5.7 5.7l1.3-1.3",
  list: "M9 6.5h11M9 12h11M9 17.5h11M4.5 6.5h.01M4.5 12h.01M4.5 17.5h.01",
  lock: "M7 10.5h10a2 2 0 0 1 2 2V18a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2v-5.5a2 2 0 0 1 2-2zm1 0V8a4 4 0 0 1 8 0v2.5",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  more: `${dot(5.5, 12)}${dot(12, 12)}${dot(18.5, 12)}`,
  multiple: "M4 4h7v7H4zm9 0h7v7h-7zM4 13h7v7H4zm12.5.5v6m-3-3h6",
  next: "m9.5 6 6 6-6 6",
  numbers: "M9.5 4 8 20m8-16-1.5 16M5 9h15M4 15h15",
  path: `M5 19v-7h7V5h7${dot(5, 19)}${dot(19, 5)}M12 19h7v-7`,
  pause: "M8.5 6v12m7-12v12",
  pick: `${ring}M12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z`,
  pieces: "M4 4h16v5.5h-5.3V15H9.3V9.5H4zm0 10v6h16v-6",
  play: "M8 5.5v13l10.5-6.5z",
  plus: "M5 12h14M12 5v14",
  pointer: "m5 4 5.5 16 2.5-7 7-2.5z",
  redo: "m15 5 4.5 4.5L15 14m4.5-4.5H9a4.75 4.75 0 0 0 0 9.5h3",
  regions: `${tile}M12 4v5.5H8.5V15H4m8-5.5h3.5V20`,
  restart: "M4.5 4.5v5h5M5 9.5a7.6 7.6 0 1 1-.3 4.5",
  save: "M6 4h10l4 4v10a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zm2 0v4.5h6M8 20v-6.5h8V20",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zm4.8 11.3L20 20",
  settings: "M4 7.5h9m4 0h3M4 16.5h3m4 0h9M15 5.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4zm-6 9a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  shading: `${tile}M4 11l7-7M4.5 17.5l13-13M8.5 20 20 8.5M14.5 20l5.5-5.5`,
  share: "M12 15V4M8 7.5l4-4 4 4M7.5 11H7a2 2 0 0 0-2 2v5a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2v-5a2 2 0 0 0-2-2h-.5",
  steps: "M3.5 19.5H9V14h5.5V8.5H20V4",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zm0-5v1.5m0 15V21M3 12h1.5m15 0H21M5.6 5.6l1.1 1.1m10.6 10.6 1.1 1.1m0-12.8-1.1 1.1M6.7 17.3l-1.1 1.1",
  trash: "M4.5 7h15M9.5 7V4.5h5V7M6.5 7l1 13h9l1-13",
  undo: "M9 5 4.5 9.5 9 14M4.5 9.5H15a4.75 4.75 0 0 1 0 9.5h-3",
};

/** @typedef {keyof typeof strokes | "logo"} IconName */

/** @param {IconName} name */
export function icon(name) {
  if (name === "logo") return logo();
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: strokes[name] }));
}

/** Eight cells of a box, and a folded corner for the ninth. */
function logo() {
  return svg(
    "svg",
    { class: "logo", viewBox: "0 0 32 32", "aria-hidden": "true" },
    svg("path", { class: "logo-sheet", d: "M7 0h18a7 7 0 0 1 7 7v13L20 32H7a7 7 0 0 1-7-7V7a7 7 0 0 1 7-7z" }),
    svg("path", { class: "logo-cells", d: "M8 8h0m8 0h0m8 0h0M8 16h0m8 0h0m8 0h0M8 24h0m8 0h0" }),
    svg("path", { class: "logo-fold", d: "M32 20 20 32v-8a4 4 0 0 1 4-4z" }),
  );
}
