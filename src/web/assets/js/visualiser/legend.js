// What the colours and marks on a board mean. It lists only those that are used.

/** @import { Scenery } from "../types.js" */
/** @import { Recording } from "./recording.js" */
import { h } from "../dom.js";
import { capitalised } from "../format.js";
import { HUES } from "./palette.js";

/** @param {string} kind @param {string} [symbol] */
export const swatch = (kind, symbol) =>
  h("i", { class: `swatch ${kind}`, "aria-hidden": "true" }, symbol);

/** @param {Node | Node[]} sample @param {string} text */
export const legendKey = (sample, text) => h("li", {}, h("span", {}, sample), text);

/** @param {Scenery} board */
export const sceneryKeys = ({ targets, walls, walls_are }) => [
  targets.length > 0 && legendKey(swatch("target"), "Target"),
  walls.length > 0 && legendKey(swatch("wall"), walls_are || "Wall"),
];

/** @param {Recording} recording @param {boolean} isPitfall */
export function legend({ board, groups, pathEvent, hasLabels, stage }, isPitfall) {
  /** @param {string} role */
  const hues = (role) =>
    Array.from({ length: Math.min(Math.max(groups, 1), HUES) }, (_, hue) => {
      const element = swatch(role);
      element.dataset.hue = String(hue);
      return element;
    });
  const from = groups > 1 ? "its own origin" : "the origin";
  const route = stage === "level" ? "" : ", by the route taken";
  const distances = `${board.first ? "Squares" : "Steps"} from ${from}${route}`;
  const numbers = hasLabels ? board.labels_are : distances;
  return h(
    "ul",
    { class: "legend", "aria-label": "Legend" },
    legendKey(swatch("piece", board.symbol), capitalised(board.piece || "search")),
    legendKey(swatch("origin"), "Origin"),
    legendKey(swatch("current"), `Queued this ${stage}`),
    legendKey(hues("queued"), "Queued earlier"),
    legendKey(hues("visited"), groups > 1 ? "Visited, a colour to each search" : "Visited"),
    pathEvent >= 0 && legendKey(swatch("path"), isPitfall ? "Its path" : "Shortest path"),
    numbers && legendKey(swatch("number", "n"), numbers),
    sceneryKeys(board),
  );
}
