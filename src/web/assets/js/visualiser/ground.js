// Where a board's squares lie.
//
// A place `[u, v]` is a square as it is drawn: u runs to the right and v down.

/** @import { Square } from "../types.js" */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Bounds Inclusive, in places. */

export class Ground {
  /**
   * @param {Square | null} size A grid's rows and columns, or null for the plane.
   * @param {Iterable<Square>} squares What the plane's bounds must cover, with its origin.
   */
  constructor(size, squares) {
    this.isPlane = size === null;
    /** @type {Bounds} */
    this.bounds = { left: 0, top: 0, right: 0, bottom: 0 };
    const { bounds } = this;
    for (const square of size ? [/** @type {Square} */ ([size[0] - 1, size[1] - 1])] : squares) {
      const [u, v] = this.placeOf(square);
      bounds.right = Math.max(bounds.right, u);
      bounds.bottom = Math.max(bounds.bottom, v);
      if (size) continue;
      bounds.left = Math.min(bounds.left, u);
      bounds.top = Math.min(bounds.top, v);
    }
    this.width = bounds.right - bounds.left + 1;
    this.height = bounds.bottom - bounds.top + 1;
  }

  /** @param {readonly [number, number, ...unknown[]]} square @returns {Square} */
  placeOf([a, b]) {
    return this.isPlane ? [a, -b] : [b, a];
  }

  /** @param {Square} place @returns {Square} */
  squareAt([u, v]) {
    return this.isPlane ? [u, -v] : [v, u];
  }

  /**
   * A place's index in a row-by-row array that covers the bounds, or -1 if it is outside them.
   * @param {number} u @param {number} v
   */
  cellAt(u, v) {
    const { left, top, right, bottom } = this.bounds;
    return u < left || u > right || v < top || v > bottom
      ? -1
      : (v - top) * this.width + (u - left);
  }
}
