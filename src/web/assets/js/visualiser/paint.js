// What every board is drawn with: its axes and tiles, and the marks that go on its squares.

/** @import { Square } from "../types.js" */
/** @import { Projection } from "./camera.js" */
/** @import { Ground } from "./ground.js" */
/** @import { Palette } from "./palette.js" */
import { clamp } from "../format.js";

/**
 * @typedef {object} Scene
 * @property {CanvasRenderingContext2D} pen
 * @property {Ground} ground
 * @property {Palette} palette
 * @property {Projection} projection
 */

/** The room for the axes' numbers, in pixels. */
export const GUTTER = { left: 34, bottom: 22 };
/** The least pixels to a square at which each detail is drawn. */
export const [GAPS_FROM, TEXT_FROM] = [6, 13];

/**
 * @param {Scene} scene @param {(scene: Scene) => void} content
 * @param {Square | null} hover The place under the pointer, if a click would choose it.
 */
export function paint(scene, content, hover) {
  const { pen, palette, projection } = scene;
  const { width, height } = projection;
  pen.save();
  pen.fillStyle = palette.surface;
  pen.fillRect(0, 0, width + GUTTER.left + 1, height + GUTTER.bottom + 1);
  pen.translate(GUTTER.left, 0);
  pen.textBaseline = "middle";
  axes(scene);
  pen.beginPath();
  pen.rect(0, 0, width, height);
  pen.clip();
  pen.textAlign = "center";
  pen.lineJoin = pen.lineCap = "round";
  tiles(scene);
  content(scene);
  if (hover) frame(scene, pixelOf(scene, hover), palette.target, 1.5);
  pen.restore();
}

/** @param {Scene} scene @param {Square} place @returns {Square} */
export const pixelOf = ({ projection: { x, y, scale } }, [u, v]) => [x + u * scale, y + v * scale];

/** @param {Scene} scene */
export const textFont = ({ palette, projection }) =>
  `${Math.round(clamp(projection.scale * 0.42, 9, 20))}px ${palette.font}`;

/**
 * The places that are in sight.
 * @param {Scene} scene @param {boolean} [isBounded] Whether to leave out those beyond the bounds.
 */
export function inSight(
  { projection: { x, y, scale, width, height }, ground },
  isBounded = !ground.isPlane,
) {
  const [left, right] = [Math.round(-x / scale), Math.round((width - x) / scale)];
  const [top, bottom] = [Math.round(-y / scale), Math.round((height - y) / scale)];
  if (!isBounded) return { left, top, right, bottom };
  const { bounds } = ground;
  return {
    left: Math.max(left, bounds.left),
    top: Math.max(top, bounds.top),
    right: Math.min(right, bounds.right),
    bottom: Math.min(bottom, bounds.bottom),
  };
}

/** @param {Scene} scene */
function axes(scene) {
  const {
    pen,
    palette,
    ground,
    projection: { scale, width, height },
  } = scene;
  const { left, top, right, bottom } = inSight(scene);
  const stride =
    [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find((stride) => stride * scale >= 30) ?? 2000;
  // A grid's numbers keep to its edges.
  const [edgeX, edgeY] = pixelOf(scene, [left - 0.5, bottom + 0.5]);
  pen.font = `11px ${palette.font}`;
  pen.fillStyle = palette.muted;
  pen.textAlign = "center";
  for (let u = Math.ceil(left / stride) * stride; u <= right; u += stride) {
    const [x] = pixelOf(scene, [u, 0]);
    if (x > 4 && x < width - 10) pen.fillText(String(u), x, clamp(edgeY, 0, height) + 12);
  }
  pen.textAlign = "right";
  for (let v = Math.ceil(top / stride) * stride; v <= bottom; v += stride) {
    const [, y] = pixelOf(scene, [0, v]);
    if (y > 6 && y < height - 4)
      pen.fillText(String(ground.isPlane ? -v : v), clamp(edgeX, 0, width) - 7, y);
  }
}

/** The empty board. On the plane, a line runs along each axis. @param {Scene} scene */
function tiles(scene) {
  const { pen, palette, ground, projection } = scene;
  const { x, y, scale, width, height } = projection;
  pen.fillStyle = palette.tile;
  if (ground.isPlane) {
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = palette.muted;
    pen.fillRect(Math.round(x), 0, 1, height);
    pen.fillRect(0, Math.round(y), width, 1);
  } else {
    pen.fillRect(...pixelOf(scene, [-0.5, -0.5]), ground.width * scale, ground.height * scale);
  }
}

/** @param {Scene} scene */
export function gaps(scene) {
  const {
    pen,
    palette,
    projection: { scale, width, height },
  } = scene;
  const { left, top, right, bottom } = inSight(scene);
  if (scale < GAPS_FROM) return;
  const gap = scale >= 24 ? 2 : 1;
  pen.fillStyle = palette.surface;
  for (let u = left; u <= right + 1; u++)
    pen.fillRect(Math.round(pixelOf(scene, [u - 0.5, 0])[0] - gap / 2), 0, gap, height);
  for (let v = top; v <= bottom + 1; v++)
    pen.fillRect(0, Math.round(pixelOf(scene, [0, v - 0.5])[1] - gap / 2), width, gap);
}

/**
 * @param {Scene} scene @param {Square} pixel @param {string} colour @param {number} weight
 * @param {number[]} dashes
 */
export function frame({ pen, projection }, [x, y], colour, weight, dashes = []) {
  const side = Math.max(projection.scale - weight - 1, 7);
  pen.strokeStyle = colour;
  pen.lineWidth = weight;
  pen.setLineDash(dashes);
  pen.strokeRect(x - side / 2, y - side / 2, side, side);
  pen.setLineDash([]);
}

/** @param {CanvasRenderingContext2D} pen @param {Square} pixel @param {number} radius */
export function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** Marks a target. @param {Scene} scene @param {Square} pixel */
export function ring(scene, pixel) {
  const { scale } = scene.projection;
  circle(scene.pen, pixel, Math.max(scale * 0.46, 8) + (scale < 40 ? 3 : -2));
  stroke(scene, scene.palette.target, 3);
}

/** Strokes the pen's path with a halo, so that it shows on any square. @param {Scene} scene @param {string} colour @param {number} weight */
export function stroke({ pen, palette }, colour, weight) {
  pen.strokeStyle = palette.surface;
  pen.lineWidth = weight + 2.5;
  pen.stroke();
  pen.strokeStyle = colour;
  pen.lineWidth = weight;
  pen.stroke();
}

/** @param {Scene} scene @param {Square} pixel @param {string} symbol */
export function piece({ pen, palette, projection: { scale } }, [x, y], symbol) {
  const radius = Math.max(scale * (scale < 40 ? 0.46 : 0.36), 7);
  circle(pen, [x, y], radius);
  pen.fillStyle = palette.ink;
  pen.fill();
  pen.fillStyle = palette.surface;
  pen.font = `${Math.round(radius * 1.6)}px ${palette.font}`;
  const { actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } =
    pen.measureText(symbol);
  pen.fillText(symbol, x, y + (above - below) / 2);
}
