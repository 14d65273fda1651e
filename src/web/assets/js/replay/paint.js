// Draws the learner's variables, as they are at one step, on the problem's board.

/** @import { Labelled, Scenery } from "../types.js" */
/** @import { Scene } from "../visualiser/paint.js" */
/** @import { Layer } from "./layers.js" */
import { TEXT_FROM, frame, gaps, piece, pixelOf, ring, textFont } from "../visualiser/paint.js";
import { squaresOf } from "./layers.js";

/**
 * How a layer looks: a colour of the palette to fill its squares with, or a mark.
 * @typedef {{layer: Layer, look: "visited" | "queued" | "piece" | "frame", hue: number}} Drawn
 */

const LONGEST_TEXT = 4;

/**
 * Each filled square's colour and text come from the last layer that has it.
 * @param {Scene} scene @param {Scenery | null} board @param {Drawn[]} drawn @param {number} step
 */
export function paintVariables(scene, board, drawn, step) {
  const { pen, palette, ground, projection } = scene;
  const { scale } = projection;
  const pixel = (/** @type {readonly [number, number, ...unknown[]]} */ square) =>
    pixelOf(scene, ground.placeOf(square));
  /** @type {Map<string, {at: [number, number], fill?: string, text?: string}>} */
  const cells = new Map();
  /** @param {number} a @param {number} b @param {{fill?: string, text?: string}} look */
  const set = (a, b, look) =>
    cells.set(`${a},${b}`, { ...cells.get(`${a},${b}`), at: [a, b], ...look });

  for (const [a, b] of board?.walls ?? []) set(a, b, { fill: palette.wall });
  for (const [[a, b], text] of board?.labels ?? []) set(a, b, { text });
  const hasValues = showsValues(board, drawn);
  for (const wanted of /** @type {const} */ (["visited", "queued"])) {
    for (const { layer, hue } of drawn.filter(({ look }) => look === wanted)) {
      const fill = palette.fills[wanted][hue];
      const mayWrite = layer.role === "grid" || !hasValues;
      for (const [[a, b, text], isFilled] of contents(layer, step))
        set(a, b, { ...(isFilled && { fill }), ...(mayWrite && text !== null && { text }) });
    }
  }
  for (const { at, fill } of cells.values()) {
    const [x, y] = pixel(at);
    pen.fillStyle = fill ?? palette.tile;
    pen.fillRect(x - scale / 2, y - scale / 2, scale, scale);
  }
  gaps(scene);
  pen.font = textFont(scene);
  for (const { at, fill, text } of scale >= TEXT_FROM ? cells.values() : []) {
    pen.fillStyle = fill === palette.wall ? palette.onWall : palette.ink;
    if (text) pen.fillText(text, ...pixel(at), scale - 3);
  }
  for (const target of board?.targets ?? []) ring(scene, pixel(target));
  for (const { layer, look, hue } of drawn) {
    const square = layer.values[step]?.square;
    if (!square) continue;
    if (look === "piece") piece(scene, pixel(square), board?.symbol || "●");
    if (look === "frame") frame(scene, pixel(square), palette.frames[hue], 2.5, [4, 4]);
  }
}

/**
 * Whether the squares show a grid's values. If so, a queue's distances would be mistaken for them.
 * @param {Scenery | null} board @param {Drawn[]} drawn
 */
export const showsValues = (board, drawn) =>
  Boolean(board?.labels.length) ||
  drawn.some(({ layer }) => layer.role === "grid" && !isFlag(layer.distinct[0].grid?.[0][0]));

/** @param {string | undefined} cell */
const isFlag = (cell) => cell === "true" || cell === "false";

/**
 * A layer's squares, and whether each is filled. A grid fills the cells that are no longer as they began.
 * @param {Layer} layer @param {number} step
 * @returns {[Labelled, boolean][]}
 */
export function contents({ role, values, distinct }, step) {
  const value = values[step];
  if (!value) return [];
  if (role !== "grid") return squaresOf(value).map((square) => [square, true]);
  return (value.grid ?? []).flatMap((row, a) =>
    row.map((cell, b) => {
      const text = cell.replace(/^Some\((.*)\)$/, "$1");
      const isShown = !isFlag(cell) && text !== "None" && text.length <= LONGEST_TEXT;
      /** @type {[Labelled, boolean]} */
      const entry = [
        [a, b, isShown ? text : null],
        isFlag(cell) ? cell === "true" : cell !== distinct[0].grid?.[a][b],
      ];
      return entry;
    }),
  );
}
