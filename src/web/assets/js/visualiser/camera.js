// Which part of the board is in sight. Boards that stand side by side share one camera.

/** @import { Square } from "../types.js" */
/** @import { Ground } from "./ground.js" */
import { clamp } from "../format.js";

/**
 * @typedef {{u: number, v: number, span: number}} View The place in the middle, and how many
 *   squares fit along the shorter side.
 * @typedef {{width: number, height: number}} Size
 * @typedef {Size & {scale: number, x: number, y: number}} Projection The pixels to a square, and
 *   where the middle of place (0, 0) is.
 */

const [LEAST_SPAN, MOST_SPAN, FURTHEST] = [3, 6000, 3000];
const LARGEST_FITTED_SQUARE = 72;

export class Camera {
  #bounds = { left: 0, top: 0, right: 0, bottom: 0 };
  #margin = 0;
  #changed;

  /** @param {View | null} view Null fits the whole search. @param {() => void} changed */
  constructor(view, changed) {
    this.view = view && within(view);
    this.#changed = changed;
  }

  /** @param {Ground[]} grounds */
  cover(grounds) {
    const edges = (/** @type {keyof Ground["bounds"]} */ edge) =>
      grounds.map(({ bounds }) => bounds[edge]);
    this.#bounds = {
      left: Math.min(...edges("left")),
      top: Math.min(...edges("top")),
      right: Math.max(...edges("right")),
      bottom: Math.max(...edges("bottom")),
    };
    this.#margin = grounds[0].isPlane ? 1 : 0;
  }

  /** @param {Size} size @returns {Projection} */
  project(size) {
    const { u, v, span } = this.#viewFor(size);
    const scale = Math.min(size.width, size.height) / span;
    return { ...size, scale, x: size.width / 2 - u * scale, y: size.height / 2 - v * scale };
  }

  fit() {
    this.view = null;
    this.#changed();
  }

  /** Moves the camera by a number of pixels. @param {Size} size @param {number} right @param {number} down */
  pan(size, right, down) {
    const [{ u, v, span }, { scale }] = [this.#viewFor(size), this.project(size)];
    this.view = within({ u: u + right / scale, v: v + down / scale, span });
    this.#changed();
  }

  /** @param {Size} size @param {number} factor @param {Square} [fixed] The pixel that stays put. */
  zoom(size, factor, [x, y] = [size.width / 2, size.height / 2]) {
    const [{ u, v, span }, { scale }] = [this.#viewFor(size), this.project(size)];
    const next = clamp(span / factor, LEAST_SPAN, MOST_SPAN);
    const shift = (1 - next / span) / scale;
    this.view = within({
      u: u + (x - size.width / 2) * shift,
      v: v + (y - size.height / 2) * shift,
      span: next,
    });
    this.#changed();
  }

  /** @param {Size} size @returns {View} */
  #viewFor({ width, height }) {
    if (this.view) return this.view;
    const { left, top, right, bottom } = this.#bounds;
    const extra = 1 + this.#margin;
    const scale = Math.min(
      0.96 * Math.min(width / (right - left + extra), height / (bottom - top + extra)),
      LARGEST_FITTED_SQUARE,
    );
    return { u: (left + right) / 2, v: (top + bottom) / 2, span: Math.min(width, height) / scale };
  }
}

/** @param {View} view @returns {View} */
function within({ u, v, span }) {
  return {
    u: clamp(u, -FURTHEST, FURTHEST),
    v: clamp(v, -FURTHEST, FURTHEST),
    span: clamp(span, LEAST_SPAN, MOST_SPAN),
  };
}
