// A scene's colours are meant for white paper. This gives each its counterpart for the dark theme.

/** @import { Colour } from "../api/protocol.js" */

/** The dark theme's `--paper` and `--ink`. */
const [darkPaper, darkInk] = [
  [28, 33, 45],
  [232, 234, 241],
];

/**
 * A CSS colour that follows the theme.
 * @param {Colour | null} colour
 * @param {boolean} [isLiteral] it must look the same in both themes
 */
export function themed(colour, isLiteral = false) {
  if (!colour) return "none";
  const [red, green, blue, opacity] = colour;
  if (isLiteral) return css(colour);
  if (opacity === 255 && red + green + blue === 0) return "var(--ink)";
  return `light-dark(${css(colour)}, ${css([...onDarkPaper([red, green, blue]), opacity])})`;
}

/**
 * Swaps light for dark and keeps the hue, so that what was faint against the paper still is.
 * @param {number[]} channels
 */
export function onDarkPaper(channels) {
  const shift = 255 - Math.max(...channels) - Math.min(...channels);
  return channels.map((value, index) =>
    Math.round(darkPaper[index] + ((darkInk[index] - darkPaper[index]) * (value + shift)) / 255),
  );
}

/** @param {number[]} colour */
function css([red, green, blue, opacity]) {
  return `rgb(${red} ${green} ${blue} / ${(opacity / 255).toFixed(3)})`;
}
