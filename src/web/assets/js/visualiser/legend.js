// What the colours and marks on the boards mean. It lists only those that these searches use.

/** @import { Recording } from "./recording.js" */
import { h } from "../dom.js";
import { capitalised } from "../format.js";
import { HUES } from "./palette.js";

/** @param {Recording} recording @param {boolean} isPitfall */
export function legend({ board, groups, pathEvent }, isPitfall) {
  /** @param {string} kind @param {string} [symbol] */
  const swatch = (kind, symbol) =>
    h("i", { class: `swatch ${kind}`, "aria-hidden": "true" }, symbol);
  /** @param {string} role */
  const hues = (role) =>
    Array.from({ length: Math.min(Math.max(groups, 1), HUES) }, (_, hue) => {
      const element = swatch("");
      element.style.background = `var(--${role}-${hue})`;
      return element;
    });
  /** @param {Node | Node[]} sample @param {string} text */
  const key = (sample, text) => h("li", {}, h("span", {}, sample), text);
  return h(
    "ul",
    { class: "legend", "aria-label": "Legend" },
    key(swatch("piece", board.symbol), capitalised(board.piece || "search")),
    key(swatch("origin"), "Origin"),
    board.targets.length > 0 && key(swatch("target"), "Target"),
    key(swatch("current"), "Current level"),
    key(hues("queued"), "Queued earlier"),
    key(hues("visited-odd"), groups > 1 ? "Visited, a colour to each search" : "Visited"),
    pathEvent >= 0 && key(swatch("path"), isPitfall ? "Its path" : "Shortest path"),
    board.labels.length === 0 && key(swatch("number", "n"), "Found at level n"),
    board.walls.length > 0 && key(swatch("wall"), "Wall"),
  );
}
