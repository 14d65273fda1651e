// Numbers and squares as text.

const GROUPED = new Intl.NumberFormat("en");
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} number */
export const grouped = (number) => GROUPED.format(number);

/** @param {number} number */
export const compact = (number) => COMPACT.format(number);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {readonly (number | string)[]} square */
export const pair = (square) => `(${square.join(", ")})`;

/**
 * A path, whose lines break only between its squares.
 * @param {number[][]} path
 */
export const route = (path) =>
  path.map((square) => pair(square).replace(" ", "\u00a0")).join(" → ");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} ms */
export function duration(ms) {
  if (ms < 0.9995) return `${Math.max(1, Math.round(ms * 1000))} µs`;
  return ms < 999.5 ? `${Number(ms.toPrecision(3))} ms` : `${Number((ms / 1000).toPrecision(3))} s`;
}

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
